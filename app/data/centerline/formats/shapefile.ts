import { parseDbf, parseShp } from "shpjs";
import { UserError } from "#config/user-error.ts";
import { featureOf, type Layer, WGS_84 } from "./layer.ts";
import type { ReadSidecar } from "./read-layers.ts";

/** Where a .shp states its own length, in 16-bit words. */
const LENGTH_OFFSET = 24;
/** Where a .shp states its bounds, as four doubles. */
const BOUNDS_OFFSETS = [36, 44, 52, 60];
/** Where a .dbf names its code page. GDAL's default, with no .cpg, is 87. */
const LANGUAGE_OFFSET = 29;
const WINDOWS_1252_LANGUAGES = [3, 87, 88, 89];

/** Whether a .dbf is shorter than the count and length of rows in its header. The parser does not check. */
const isCutShort = (dbf: Buffer): boolean => dbf.readUInt32LE(4) * Math.max(1, dbf.readUInt16LE(10)) > dbf.length;

export function readShapefile(shp: Buffer, readSidecar: ReadSidecar): Layer {
  if (2 * shp.readInt32BE(LENGTH_OFFSET) > shp.length) throw new UserError("its .shp is cut short. Copy it again");
  const [dbf, prj, cpg] = [".dbf", ".prj", ".cpg"].map(readSidecar);
  if (dbf && isCutShort(dbf)) throw new UserError("its .dbf is cut short. Copy it again");
  if (!prj && BOUNDS_OFFSETS.some((offset) => Math.abs(shp.readDoubleLE(offset)) > 180))
    throw new UserError(
      "it has no .prj, which says where on Earth it is. Keep the .shp, .dbf and .prj together, in one folder or one zip",
    );
  const encoding = cpg?.toString() || (WINDOWS_1252_LANGUAGES.includes(dbf?.[LANGUAGE_OFFSET] ?? 0) ? "1252" : "utf-8");
  const rows = dbf ? parseDbf(dbf, Buffer.from(encoding)) : [];
  return {
    features: parseShp(shp).map((geometry, i) => featureOf(geometry, rows[i])),
    projection: prj?.toString() ?? WGS_84,
  };
}

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import wkx from "wkx";
import { quoted, UserError } from "#config/user-error.ts";
import { DatabaseSync } from "#app/data/archive/sqlite.ts";
import { featureOf, type Layer, WGS_84 } from "./layer.ts";

/** A geometry is a header, an envelope whose size the header's flags give, and then well-known binary. */
const HEADER_BYTES = 8;
const ENVELOPE_BYTES = [0, 32, 48, 48, 64];
const EMPTY_FLAG = 0b1_0000;
/** The ids that the format keeps for degrees and for a grid whose projection is not known. */
const [UNDEFINED_DEGREES, UNDEFINED_GRID] = [0, -1];

/** Views are left out, since one could run for ever. So are layers of areas, which may hold curves that wkx cannot read. */
const LAYERS = `
  SELECT table_name, column_name, srs_id, organization, organization_coordsys_id AS code, definition
  FROM gpkg_geometry_columns JOIN gpkg_spatial_ref_sys USING (srs_id) JOIN sqlite_master ON name = table_name
  WHERE type = 'table' AND geometry_type_name NOT LIKE '%POLYGON' AND geometry_type_name NOT LIKE '%SURFACE'`;
const TABLES = ["gpkg_geometry_columns", "gpkg_spatial_ref_sys"];

type LayerRow = Record<"table_name" | "column_name" | "organization" | "definition", string> &
  Record<"srs_id" | "code", number>;

function geometryIn(blob: unknown): unknown {
  if (!(blob instanceof Uint8Array) || blob[3] & EMPTY_FLAG) return undefined;
  const start = HEADER_BYTES + ENVELOPE_BYTES[(blob[3] >> 1) & 0b111];
  return wkx.Geometry.parse(Buffer.from(blob.subarray(start))).toGeoJSON();
}

function projectionOf({ table_name, srs_id, organization, code, definition }: LayerRow): string {
  if (srs_id === UNDEFINED_GRID)
    throw new UserError(`its layer ${quoted(table_name)} has no projection. Export it again with one`);
  if (srs_id === UNDEFINED_DEGREES) return WGS_84;
  return definition === "undefined" ? `${organization.toUpperCase()}:${code}` : definition;
}

function layersIn(database: DatabaseSync): Layer[] {
  const isTable = database.prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?");
  if (!TABLES.every((name) => isTable.get(name))) throw new UserError("it is a database with no map layers in it");
  return (database.prepare(LAYERS).all() as LayerRow[]).map((layer) => {
    const select = database.prepare(`SELECT * FROM "${layer.table_name.replaceAll('"', '""')}"`);
    // Ids can be too large for a number.
    select.setReadBigInts(true);
    const features = select
      .all()
      .map(({ [layer.column_name]: blob, ...fields }) => featureOf(geometryIn(blob), fields));
    return { features, projection: projectionOf(layer) };
  });
}

/** Reads a copy, because SQLite needs a file, and may write beside it even when it only reads. */
export function readGeoPackage(bytes: Buffer): Layer[] {
  const folder = mkdtempSync(join(tmpdir(), "the-bend-"));
  let database: DatabaseSync | undefined;
  try {
    writeFileSync(join(folder, "copy.gpkg"), bytes);
    database = new DatabaseSync(join(folder, "copy.gpkg"));
    return layersIn(database);
  } finally {
    database?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

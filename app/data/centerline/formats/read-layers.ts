// Tells a file's format from its first bytes. Each format's library is loaded only when it is needed.

import { extname } from "node:path";
import { UserError } from "#config/user-error.ts";
import { decodeText } from "#app/system/files/read-file.ts";
import { cleanText } from "../fields.ts";
import { readTable, type TableOptions } from "./coordinate-table.ts";
import { type GeoJson, readGeoJson } from "./geojson.ts";
import { type Layer, NoSqliteError } from "./layer.ts";
import { type OsmData, readOsm } from "./osm.ts";

/** Gives the file that has the same name and another ending, such as ".prj", if there is one. */
export type ReadSidecar = (ending: string) => Buffer | undefined;

interface SourceFile {
  name: string;
  bytes: Buffer;
  readSidecar: ReadSidecar;
}

const FORMATS = "GeoJSON, OpenStreetMap data, KML, KMZ, GPX, a Shapefile, a GeoPackage, or a table saved as CSV";
const SIGNATURES = { zip: "PK\x03\x04", Shapefile: "\0\0\x27\x0a", GeoPackage: "SQLite format 3\0" };
const MAP_IN_ZIP = /\.(shp|gpkg|kml|gpx|osm|geojson)$/i;
const WANTED_IN_ZIP = new RegExp(`${MAP_IN_ZIP.source}|\\.(dbf|prj|cpg)$`, "i");

function readJson(text: string): Layer {
  let json: GeoJson | OsmData;
  try {
    json = { ...JSON.parse(text) };
  } catch (error) {
    throw new UserError(`it is not valid JSON (${cleanText((error as Error).message)})`);
  }
  return "elements" in json ? readOsm(json) : readGeoJson(json);
}

async function readText({ name, bytes }: SourceFile, table: TableOptions): Promise<Layer> {
  // The numbers matter most, so a heading in some other encoding does no harm.
  const text = decodeText(bytes, { strict: false });
  if (text.trim() === "") throw new UserError("it is empty");
  if (text.includes("\0"))
    throw new UserError(`it is not UTF-8 text, or a map that can be read. It should be ${FORMATS}`);
  if (/json$/i.test(name) || /^\s*\{/.test(text)) return readJson(text);
  if (/^\s*<(!doctype )?html/i.test(text))
    throw new UserError("it is a web page. Download the data that the page offers");
  if (/^\s*<(\?xml|!|kml|gpx|osm)/i.test(text)) return (await import("./xml.ts")).readXml(text);
  return readTable(text, table);
}

async function readZip(zip: Buffer, table: TableOptions): Promise<Layer[]> {
  const files = (await import("./zip.ts")).unzip(zip, WANTED_IN_ZIP);
  const maps = [...files].filter(([name, bytes]) => MAP_IN_ZIP.test(name) && formatOf(bytes) !== "zip");
  if (maps.length === 0)
    throw new UserError(
      "it has no .shp, .gpkg, .kml, .gpx, .osm or .geojson file in it. A zip inside a zip is not opened, and a spreadsheet must be saved as CSV",
    );
  const layers: Layer[] = [];
  for (const [name, bytes] of maps) {
    const readSidecar: ReadSidecar = (ending) => files.get(name.slice(0, -extname(name).length) + ending);
    layers.push(...(await readLayers({ name, bytes, readSidecar }, table)));
  }
  return layers;
}

function formatOf(bytes: Buffer): keyof typeof SIGNATURES | undefined {
  const formats = Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[];
  return formats.find((format) => bytes.toString("latin1", 0, 16).startsWith(SIGNATURES[format]));
}

export async function readLayers(source: SourceFile, table: TableOptions): Promise<Layer[]> {
  const { bytes, readSidecar } = source;
  const format = formatOf(bytes);
  if (format === "GeoPackage" && !process.getBuiltinModule("node:sqlite")) throw new NoSqliteError();
  try {
    if (format === "zip") return await readZip(bytes, table);
    if (format === "Shapefile") return [(await import("./shapefile.ts")).readShapefile(bytes, readSidecar)];
    if (format === "GeoPackage") return (await import("./geopackage.ts")).readGeoPackage(bytes);
    return [await readText(source, table)];
  } catch (error) {
    if (error instanceof UserError || error instanceof NoSqliteError) throw error;
    // The libraries throw errors of any kind at bytes that they do not expect.
    throw new UserError(
      `it is damaged, or is a kind of ${format ?? "file"} that cannot be read (${(error as Error).message})`,
    );
  }
}

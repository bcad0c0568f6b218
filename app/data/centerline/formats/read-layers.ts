// Tells a file's format from its first bytes, and refuses what would cost too much to read.

import { basename, extname } from "node:path";
import { quoted, UserError } from "#config/user-error.ts";
import { decodeText } from "#app/system/files/read-file.ts";
import { cleanText } from "../fields.ts";
import { SHAPEFILE_SIDECARS } from "../request.ts";
import { readTable, type TableOptions } from "./coordinate-table.ts";
import { toDegrees } from "./gdal.ts";
import { readKml } from "./kml.ts";
import type { Layer } from "./layer.ts";
import { readOsmXml } from "./osm-xml.ts";
import { type OsmData, readOsm } from "./osm.ts";
import { readSheets, readVector } from "./vector.ts";
import { unzip } from "./zip.ts";

/** Gives the file that has the same name and another ending, such as ".prj", if there is one. */
export type ReadSidecar = (ending: string) => Buffer | undefined;

interface SourceFile {
  name: string;
  bytes: Buffer;
  readSidecar: ReadSidecar;
}

const FORMATS = "GeoJSON, OpenStreetMap data, KML, KMZ, GPX, GML, a Shapefile, a GeoPackage, or a table";
const SIGNATURES = { zip: "PK\x03\x04", Shapefile: "\0\0\x27\x0a", GeoPackage: "SQLite format 3\0" };
const MAP_IN_ZIP = /\.(shp|gpkg|kml|gpx|gml|osm|geojson)$/i;
const WANTED_IN_ZIP = new RegExp(`${MAP_IN_ZIP.source}|\\.(dbf|prj|cpg|shx)$|^(xl/.*|content)\\.xml$`, "i");
/** A file that credits its source or gives its date does so near its top. */
const HEAD_LENGTH = 1000;
const MAX_DEPTH = 64;
const MAX_XML_NODES = 500_000;
/** Finds where XML nodes open and close. Comments and character data are matched whole, since they may hold anything. */
const XML_EDGES = /(<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<[!?])|(<\/|\/>)|</g;

function formatOf(bytes: Buffer): keyof typeof SIGNATURES | undefined {
  const formats = Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[];
  return formats.find((format) => bytes.toString("latin1", 0, 16).startsWith(SIGNATURES[format]));
}

/** A parser holds the whole tree in memory, so its size is checked first. */
function checkXmlSize(text: string): void {
  let [depth, count] = [0, 0];
  for (const [, isLeaf, closes] of text.matchAll(XML_EDGES)) {
    if (closes) depth = Math.max(0, depth - 1);
    else if (++count > MAX_XML_NODES)
      throw new UserError(`it is over the limit of ${MAX_XML_NODES} XML elements and comments. Export only the river`);
    else if (!isLeaf && ++depth > MAX_DEPTH)
      throw new UserError(`it is nested too deeply. The limit is ${MAX_DEPTH} levels`);
  }
}

async function readXml(text: string, bytes: Buffer): Promise<Layer[]> {
  checkXmlSize(text);
  const root = /<([\w:-]+)/.exec(text.slice(0, 64 * HEAD_LENGTH).replaceAll(/<!--[^]*?(?:-->|$)/g, ""))?.[1] ?? "";
  const kind = root.replace(/.*:/, "").toLowerCase();
  if (kind === "osm") return [readOsmXml(text)];
  if (kind === "kml") return readKml(bytes);
  if (kind === "gpx") return readVector("GPX", { ".gpx": bytes });
  if (text.includes("opengis.net/gml")) return readVector("GML", { ".gml": bytes });
  throw new UserError(`it is ${quoted(kind)} markup, not KML, GPX, GML or OSM XML`);
}

async function readJson(text: string): Promise<Layer[]> {
  let json: Partial<OsmData> & { timestamp?: unknown; copyright?: unknown; crs?: { properties?: { name?: unknown } } };
  try {
    json = { ...JSON.parse(text) };
  } catch (error) {
    throw new UserError(`it is not valid JSON (${cleanText((error as Error).message)})`);
  }
  if (json.elements) return [readOsm(json as OsmData)];
  // GDAL would take a projection that it does not know for degrees.
  const { name } = json.crs?.properties ?? {};
  if (typeof name === "string") await toDegrees(name);
  const { timestamp: date, copyright } = json;
  return (await readVector("GeoJSON", { ".geojson": Buffer.from(text) })).map((layer) => ({
    ...layer,
    date,
    copyright,
  }));
}

async function readText({ name, bytes }: SourceFile, table: TableOptions): Promise<Layer[]> {
  // The numbers matter most, so a heading in some other encoding does no harm.
  const text = decodeText(bytes, { strict: false });
  if (text.trim() === "") throw new UserError("it is empty");
  if (text.includes("\0"))
    throw new UserError(`it is not UTF-8 text, or a map that can be read. It should be ${FORMATS}`);
  if (/json$/i.test(name) || /^\s*\{/.test(text)) return readJson(text);
  if (/^\s*<(!doctype )?html/i.test(text))
    throw new UserError("it is a web page. Download the data that the page offers");
  if (!/^\s*<(\?xml|!|kml|gpx|osm|\w+:)/i.test(text)) return [readTable(text, table)];
  return (await readXml(text, bytes)).map((layer) => ({ copyright: text.slice(0, HEAD_LENGTH), ...layer }));
}

async function readShapefile({ bytes, readSidecar }: SourceFile): Promise<Layer[]> {
  const sidecars = Object.fromEntries(SHAPEFILE_SIDECARS.map((ending) => [ending, readSidecar(ending)]));
  // GDAL would read as far as it could, and take a projection that it does not know for none.
  if (2 * bytes.readInt32BE(24) > bytes.length) throw new UserError("its .shp is cut short. Copy it again");
  const dbf = sidecars[".dbf"];
  if (dbf && dbf.readUInt32LE(4) * dbf.readUInt16LE(10) > dbf.length)
    throw new UserError("its .dbf is cut short. Copy it again");
  if (sidecars[".prj"]) await toDegrees(sidecars[".prj"].toString());
  return readVector("ESRI Shapefile", { ".shp": bytes, ...sidecars });
}

/** The first sheet that is a table of positions. */
async function readWorkbook(driver: "XLSX" | "ODS", bytes: Buffer, table: TableOptions): Promise<Layer[]> {
  const faults: unknown[] = [];
  for (const sheet of await readSheets(driver, bytes)) {
    try {
      return [readTable(sheet, table)];
    } catch (error) {
      faults.push(error);
    }
  }
  throw faults[0] ?? new UserError("it is empty");
}

async function readZip(zip: Buffer, table: TableOptions): Promise<Layer[]> {
  const files = unzip(zip, WANTED_IN_ZIP);
  if (files.has("xl/workbook.xml") || files.has("content.xml")) {
    for (const part of files.values()) checkXmlSize(part.toString("latin1"));
    return readWorkbook(files.has("content.xml") ? "ODS" : "XLSX", zip, table);
  }
  const maps = [...files].filter(([name, bytes]) => MAP_IN_ZIP.test(name) && formatOf(bytes) !== "zip");
  if (maps.length === 0)
    throw new UserError(
      "it has no .shp, .gpkg, .kml, .gpx, .gml, .osm or .geojson file in it. A zip inside a zip is not opened",
    );
  const layers: Layer[] = [];
  for (const [name, bytes] of maps) {
    const readSidecar: ReadSidecar = (ending) => files.get(name.slice(0, -extname(name).length) + ending);
    layers.push(...(await readLayers({ name, bytes, readSidecar }, table)));
  }
  return layers;
}

export async function readLayers(source: SourceFile, table: TableOptions): Promise<Layer[]> {
  const format = formatOf(source.bytes);
  const readers = {
    zip: () => readZip(source.bytes, table),
    Shapefile: () => readShapefile(source),
    GeoPackage: () => readVector("GPKG", { ".gpkg": source.bytes }),
    file: () => readText(source, table),
  };
  try {
    const layers = await readers[format ?? "file"]();
    return layers.map((layer) => ({ ...layer, names: [...(layer.names ?? []), basename(source.name)] }));
  } catch (error) {
    if (error instanceof UserError) throw error;
    // The libraries throw errors of any kind at bytes that they do not expect.
    throw new UserError(
      `it is damaged, or is a kind of ${format ?? "file"} that cannot be read (${(error as Error).message})`,
    );
  }
}

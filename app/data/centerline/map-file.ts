import { existsSync } from "node:fs";
import { quoted, UserError } from "#config/user-error.ts";
import { MAX_RIVER_FILE_BYTES } from "#core/messages/console-api.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { readBytes } from "#app/system/files/read-file.ts";
import { yearIn, yearInName, yearOf } from "./fields.ts";
import type { TableOptions } from "./formats/coordinate-table.ts";
import type { Feature, Layer } from "./formats/layer.ts";
import { type ReadSidecar, readLayers } from "./formats/read-layers.ts";
import type { Conversion } from "./map-frame.ts";
import { isOnEarth, toDegrees } from "./formats/gdal.ts";
import { sidecarPath } from "./request.ts";

const MAX_POINTS = 2_000_000;
const OSM_CREDIT = "© OpenStreetMap contributors";
/** These fields survive when OpenStreetMap's data is converted to another format. */
const OSM_FIELDS = ["@id", "osm_id", "waterway"];

/** How a river's file gives positions. Places, pictures and earlier courses are brought to the same terms. */
export interface Coordinates {
  /** Whether points are longitude and latitude. Otherwise they are a table's own x and y, in metres. */
  inDegrees: boolean;
  /** Converts an x and y as the file itself has them. */
  fromOwn: Conversion;
}

export interface MapFile extends Coordinates {
  features: Feature[];
  credit: string;
  year?: number;
}

/** Runs `work`, and names the file in any UserError that it throws. */
export async function usingFile<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const isPhrase = error instanceof UserError && !error.message.endsWith(".");
    throw isPhrase ? new UserError(`${file} cannot be used: ${error.message}.`) : error;
  }
}

export function sidecarReader(file: string): ReadSidecar {
  return (ending) => {
    const path = sidecarPath(file, ending);
    return existsSync(path) ? readBytes(path, MAX_RIVER_FILE_BYTES) : undefined;
  };
}

const converted = (features: Feature[], convert: Conversion): Feature[] =>
  features.map(({ fields, lines, points }) => ({
    fields,
    lines: lines.map((line) => line.map((point) => convert(point))),
    points: points.map((point) => convert(point)),
  }));

function asDegrees(point: Point): Point {
  if (isOnEarth(point)) return point;
  throw new UserError(`${quoted(point)} is not a longitude and latitude. Export it in WGS 84`);
}

const pointListsOf = ({ features }: Layer): Point[][] => features.flatMap(({ points, lines }) => [points, ...lines]);

const isFromOsm = ({ copyright, features }: Layer): boolean =>
  /openstreetmap/i.test(String(copyright)) || features.some(({ fields }) => OSM_FIELDS.some((key) => key in fields));

/** Reads a file of any format, and brings all its layers to longitude and latitude, unless it is a table of x and y. */
export async function readMapFile(file: string, table: TableOptions): Promise<MapFile> {
  const source = { name: file, bytes: readBytes(file, MAX_RIVER_FILE_BYTES), readSidecar: sidecarReader(file) };
  const layers = await readLayers(source, table);
  const lines = layers.flatMap(pointListsOf);
  if (lines.reduce((sum, { length }) => sum + length, 0) > MAX_POINTS)
    throw new UserError(`it is over the limit of ${MAX_POINTS} points. Export only the river`);
  // A table's degrees have not been through GDAL.
  for (const layer of layers.filter(({ inDegrees, projection }) => inDegrees && !projection))
    for (const points of pointListsOf(layer)) points.forEach(asDegrees);
  const isInDegrees = layers.every(({ inDegrees }) => inDegrees);
  const { projection } = layers.find(({ features }) => features.some((feature) => feature.lines.length > 0)) ?? {};
  const years = layers.map(({ names = [] }) => names.map(yearInName).find(Boolean));
  const isSeries = new Set(years.filter(Boolean)).size > 1;
  const dated = (feature: Feature, year?: number): Feature =>
    isSeries && !yearOf(feature) ? { ...feature, fields: { ...feature.fields, year } } : feature;
  return {
    features: layers.flatMap(({ features }, i) => features.map((feature) => dated(feature, years[i]))),
    inDegrees: isInDegrees,
    fromOwn: projection ? await toDegrees(projection) : isInDegrees ? asDegrees : (point) => point,
    credit: layers.some(isFromOsm) ? OSM_CREDIT : "",
    year: [...layers.map(({ date }) => yearIn(date)), ...(isSeries ? [] : years)].find(Boolean),
  };
}

export function requireDegrees(river: Coordinates): void {
  if (!river.inDegrees)
    throw new UserError(
      "it is in longitude and latitude, but the river is a table with its own x and y. Give both alike",
    );
}

/** Another file's features, in the river's terms. A table's x and y are taken to be like those of the river's file. */
export function inTermsOf(river: Coordinates, other: MapFile): Feature[] {
  if (!other.inDegrees) return converted(other.features, river.fromOwn);
  requireDegrees(river);
  return other.features;
}

/** A position from the settings, which is a latitude and longitude, or for a table an x and y. */
export function positionIn({ inDegrees }: Coordinates, setting: string, [first, second]: number[]): Point {
  if (!inDegrees) return [first, second];
  if (isOnEarth([second, first])) return [second, first];
  throw new UserError(`${setting} must give a latitude and then a longitude, not ${first}, ${second}.`);
}

import { quoted, UserError } from "../../config/user-error.ts";
import type { Point } from "../../renderer/core/river/geometry.ts";

const METRES_PER_DEGREE = 111_195;
const MAX_NESTING = 6;

type Node = { type?: unknown; coordinates?: unknown; geometry?: unknown; geometries?: unknown; features?: unknown };

function* linesIn(value: unknown, depth: number): Generator<unknown> {
  if (depth > MAX_NESTING) throw new UserError("its collections are nested too deeply");
  const { type, coordinates, geometry, geometries, features } = (value ?? {}) as Node;
  const kind = String(type).toLowerCase();
  if (kind === "linestring") yield coordinates;
  if (kind === "multilinestring") yield* Array.isArray(coordinates) ? coordinates : [coordinates];
  for (const child of [geometry, geometries, features].flat()) if (child) yield* linesIn(child, depth + 1);
}

function toLongitudeLatitude(value: unknown): Point {
  const [longitude, latitude] = Array.isArray(value) ? value : [];
  if (typeof longitude !== "number" || typeof latitude !== "number")
    throw new UserError(`${quoted(value)} is not a [longitude, latitude] pair`);
  if (Math.abs(longitude) > 360 || Math.abs(latitude) > 90)
    throw new UserError(
      `${quoted(value)} is not a longitude and latitude. Export it in WGS 84, or as a table of metres`,
    );
  return [longitude, latitude];
}

/** Every line in a GeoJSON text, in degrees. Points, such as a river's mouth, are ignored. */
export function linesInGeoJson(text: string): Point[][] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new UserError(`it is not valid JSON (${(error as Error).message})`);
  }
  const lines = Array.from(linesIn(parsed, 0), (line) =>
    (Array.isArray(line) ? line : [line]).map(toLongitudeLatitude),
  );
  if (lines.length === 0)
    throw new UserError(
      "it has no LineString or MultiLineString. An outline of the banks will not do: it needs the centreline",
    );
  return lines;
}

/** Brings a difference of longitude into -180 to 180, for rivers that cross the date line. */
const wrapLongitude = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/** Metres east and north between two nearby places. Summed along a river, this keeps every bend's shape at any latitude. */
export function metresBetween([fromLongitude, fromLatitude]: Point, [longitude, latitude]: Point): Point {
  const east = wrapLongitude(longitude - fromLongitude);
  return [
    east * METRES_PER_DEGREE * Math.cos(((fromLatitude + latitude) * Math.PI) / 360),
    (latitude - fromLatitude) * METRES_PER_DEGREE,
  ];
}

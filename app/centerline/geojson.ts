import { Refusal, shown } from "../../config/change.ts";
import type { Point } from "../../renderer/river/geometry.ts";

const METRES_PER_DEGREE = 111_195;
const DEEPEST = 6;

type Node = { type?: unknown; coordinates?: unknown; geometry?: unknown; geometries?: unknown; features?: unknown };

function* linesIn(value: unknown, depth: number): Generator<unknown> {
  if (depth > DEEPEST) throw new Refusal("its collections are nested too deeply");
  const { type, coordinates, geometry, geometries, features } = (value ?? {}) as Node;
  const kind = String(type).toLowerCase();
  if (kind === "linestring") yield coordinates;
  if (kind === "multilinestring") yield* Array.isArray(coordinates) ? coordinates : [coordinates];
  for (const child of [geometry, geometries, features].flat()) if (child) yield* linesIn(child, depth + 1);
}

function positionOf(value: unknown): Point {
  const [longitude, latitude] = Array.isArray(value) ? value : [];
  if (typeof longitude !== "number" || typeof latitude !== "number")
    throw new Refusal(`${shown(value)} is not a [longitude, latitude] pair`);
  if (Math.abs(longitude) > 360 || Math.abs(latitude) > 90)
    throw new Refusal(`${shown(value)} is not a longitude and latitude. Export it in WGS 84, or as a table of metres`);
  return [longitude, latitude];
}

/** Every line in a GeoJSON text, in degrees. Points, such as a river's mouth, are passed over. */
export function linesInGeoJson(text: string): Point[][] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`it is not valid JSON (${(error as Error).message})`);
  }
  const lines = Array.from(linesIn(parsed, 0), (line) => (Array.isArray(line) ? line : [line]).map(positionOf));
  if (lines.length === 0)
    throw new Refusal(
      "it has no LineString or MultiLineString. An outline of the banks will not do: it needs the centreline",
    );
  return lines;
}

/** Metres east and north between two nearby places. Summed along a river, this keeps every bend's shape at any latitude. */
export function metresBetween([fromLongitude, fromLatitude]: Point, [longitude, latitude]: Point): Point {
  const east = ((longitude - fromLongitude + 900) % 360) - 180;
  return [
    east * METRES_PER_DEGREE * Math.cos(((fromLatitude + latitude) * Math.PI) / 360),
    (latitude - fromLatitude) * METRES_PER_DEGREE,
  ];
}

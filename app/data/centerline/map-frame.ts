// Converts between a course's own terms (widths east and south of its first point) and the map that it came from.

import type { RiverMap } from "#config/river-map.ts";
import type { Point } from "#core/geometry/geometry.ts";

export type MapFrame = Pick<RiverMap, "origin" | "inDegrees" | "widthMetres">;
export type Conversion = (point: Point) => Point;

/**
 * Forward gives metres east and north of the origin. For degrees it is a stereographic projection, which keeps every
 * bend's shape, and is within 0.1% of true scale up to 400 km away.
 */
async function localProjection({ origin, inDegrees }: MapFrame): Promise<Record<"forward" | "inverse", Conversion>> {
  const [x0, y0] = origin;
  if (!inDegrees) return { forward: ([x, y]) => [x - x0, y - y0], inverse: ([x, y]) => [x + x0, y + y0] };
  const { default: proj4 } = await import("proj4");
  return proj4(`+proj=sterea +lon_0=${x0} +lat_0=${y0} +datum=WGS84`);
}

/** From a longitude and latitude, or a table's own x and y, to the course's terms. */
export async function fromMap(frame: MapFrame): Promise<Conversion> {
  const { forward } = await localProjection(frame);
  return (point) => {
    const [east, north] = forward(point);
    return [east / frame.widthMetres, -north / frame.widthMetres];
  };
}

/** From the course's terms to a longitude and latitude, or a table's own x and y. */
export async function toMap(frame: MapFrame): Promise<Conversion> {
  const { inverse } = await localProjection(frame);
  return ([east, south]) => inverse([east * frame.widthMetres, -south * frame.widthMetres]);
}

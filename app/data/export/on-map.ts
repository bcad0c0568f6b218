import { toCourse } from "#core/real-river/placement.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { toMap } from "../centerline/map-frame.ts";

/** Returns a function from world units to the terms of a real river's file, to about a centimetre. */
export async function worldToMap(realRiver: RealRiver): Promise<(point: Point) => Point> {
  const convert = await toMap(realRiver);
  const decimals = realRiver.inDegrees ? 7 : 2;
  return (point) =>
    convert(toCourse(realRiver.placement, point)).map((value) => Number(value.toFixed(decimals))) as Point;
}

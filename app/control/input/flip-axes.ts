import type { AxisFlips } from "#config/controller-schemas.ts";
import type { Point } from "#core/geometry/geometry.ts";

/** Swaps first and then flips, so that the flips refer to the picture's axes, not the sender's. */
export function flipAxes(point: Point, { swap_xy, flip_x, flip_y }: AxisFlips): Point {
  const [x, y] = swap_xy ? [point[1], point[0]] : point;
  return [flip_x ? 1 - x : x, flip_y ? 1 - y : y];
}

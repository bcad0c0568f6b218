import type { Turning } from "../../config/controllers.ts";
import type { Point } from "../../renderer/river/geometry.ts";

/** Swaps first, then flips, so that the flips name the picture's own axes. */
export function turned(point: Point, { swap_xy, flip_x, flip_y }: Turning): Point {
  const [x, y] = swap_xy ? [point[1], point[0]] : point;
  return [flip_x ? 1 - x : x, flip_y ? 1 - y : y];
}

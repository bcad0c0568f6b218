import { smoothstep } from "../geometry/geometry.ts";
import { valueNoise } from "../geometry/noise.ts";

/**
 * The ground's hardness, from 0 to 1, in patches about the size of a bend. `x` and `y` are in world units. Both the
 * physics and the picture use this.
 */
export function hardnessAt(x: number, y: number, riverWidth: number): number {
  const east = x / riverWidth;
  const south = y / riverWidth;
  // Rotated, so that the patches do not line up with the screen's edges.
  const u = 0.8 * east + 0.6 * south;
  const v = 0.8 * south - 0.6 * east;
  return smoothstep(0.5, 0.72, 0.7 * valueNoise(u / 7, v / 7, 20) + 0.3 * valueNoise(u / 3, v / 3, 21));
}

import { smoothstep } from "./geometry.ts";

function hash(x: number, y: number, layer: number): number {
  const bits = Math.imul(x, 1_597_334_677) ^ Math.imul(y, 3_812_015_801) ^ Math.imul(layer, 2_798_796_415);
  return (Math.imul(bits ^ (bits >>> 15), 2_246_822_519) >>> 8) / 2 ** 24;
}

function noise(x: number, y: number, layer: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const along = (at: number): number =>
    hash(column, at, layer) + smoothstep(0, 1, x - column) * (hash(column + 1, at, layer) - hash(column, at, layer));
  return along(row) + smoothstep(0, 1, y - row) * (along(row + 1) - along(row));
}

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
  return smoothstep(0.5, 0.72, 0.7 * noise(u / 7, v / 7, 20) + 0.3 * noise(u / 3, v / 3, 21));
}

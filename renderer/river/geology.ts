import { smoothstep } from "./geometry.ts";

// The same arithmetic is in shaders/prelude/noise.glsl, so that the picture shows the ground that the river feels.

function hash(x: number, y: number, layer: number): number {
  const bits = Math.imul(x, 1_597_334_677) ^ Math.imul(y, 3_812_015_801) ^ Math.imul(layer, 2_798_796_415);
  return (Math.imul(bits ^ (bits >>> 15), 2_246_822_519) >>> 8) / 2 ** 24;
}

function noise(x: number, y: number, layer: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const along = (at: number): number =>
    hash(column, at, layer) + smoothstep(0, 1, x - column) * (hash(column + 1, at, layer) - hash(column, at, layer));
  return along(row) + smoothstep(0, 1, y - row) * (along(row + 1) - along(row));
}

/** From 0 on ordinary ground to 1 on the hardest, in patches about the size of a bend. The place is in widths. */
export function bedrockAt(x: number, y: number): number {
  const [u, v] = [0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x];
  return smoothstep(0.5, 0.72, 0.7 * noise(u / 7, v / 7, 20) + 0.3 * noise(u / 3, v / 3, 21));
}

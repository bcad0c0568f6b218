import { smoothstep } from "./geometry.ts";

/** From 0 to 1. */
function hash(x: number, y: number, layer: number): number {
  const bits = Math.imul(x, 1_597_334_677) ^ Math.imul(y, 3_812_015_801) ^ Math.imul(layer, 2_798_796_415);
  return (Math.imul(bits ^ (bits >>> 15), 2_246_822_519) >>> 8) / 2 ** 24;
}

/** Smooth noise from 0 to 1, with features about 1 across. Each layer is independent of the others. */
export function valueNoise(x: number, y: number, layer: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = smoothstep(0, 1, x - column);
  const upperLeft = hash(column, row, layer);
  const lowerLeft = hash(column, row + 1, layer);
  const upper = upperLeft + across * (hash(column + 1, row, layer) - upperLeft);
  const lower = lowerLeft + across * (hash(column + 1, row + 1, layer) - lowerLeft);
  return upper + smoothstep(0, 1, y - row) * (lower - upper);
}

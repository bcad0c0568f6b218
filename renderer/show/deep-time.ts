import { QUANTA, type Stratum } from "./strata.ts";
import { World } from "./world.ts";

export const CELLS_PER_WIDTH = 2;
/** In widths, so that a bend over the world's edge still counts. */
const MARGIN = 4;

export interface DeepTime {
  /** The last tick that has been counted. */
  tick: number;
  /** Both even: the raster is centred on the origin, like the world. */
  columns: number;
  rows: number;
  /** How many points of scars have ever fallen in each cell. */
  counts: Uint32Array;
}

export function noDeepTime(): DeepTime {
  return { tick: -1, columns: 0, rows: 0, counts: new Uint32Array() };
}

/** The raster grows to hold a world of a new shape, and never shrinks. */
function cover(deep: DeepTime, aspect: number): void {
  const [, , right, bottom] = new World(aspect).bounds;
  const cells = (half: number, least: number): number =>
    Math.max(least, 2 * Math.ceil((half + MARGIN) * CELLS_PER_WIDTH));
  const [columns, rows] = [cells(right, deep.columns), cells(bottom, deep.rows)];
  if (columns === deep.columns && rows === deep.rows) return;
  const counts = new Uint32Array(columns * rows);
  for (let row = 0; row < deep.rows; row++) {
    const start = (row + (rows - deep.rows) / 2) * columns + (columns - deep.columns) / 2;
    counts.set(deep.counts.subarray(row * deep.columns, (row + 1) * deep.columns), start);
  }
  Object.assign(deep, { columns, rows, counts });
}

/** Counts a scar, unless the raster has it already. */
export function deposit(deep: DeepTime, { kind, tick, aspect, points }: Stratum): void {
  if (kind !== "scar" || tick <= deep.tick) return;
  cover(deep, aspect);
  deep.tick = tick;
  const { columns, rows, counts } = deep;
  const count = points.length / 3;
  for (let i = 0; i < count; i++) {
    const column = Math.floor((points[i] * CELLS_PER_WIDTH) / QUANTA) + columns / 2;
    const row = Math.floor((points[count + i] * CELLS_PER_WIDTH) / QUANTA) + rows / 2;
    if (column >= 0 && column < columns && row >= 0 && row < rows) counts[row * columns + column]++;
  }
}

import { World } from "../geometry/world.ts";
import { type ChannelRecord, FIELDS_PER_POINT, STEPS_PER_UNIT } from "./lines.ts";

export const CELLS_PER_UNIT = 2;
/** In world units. Bends just over the world's edge are counted too. */
const MARGIN = 4;

/** How much time the river has ever spent in each place. This is all that is kept of land older than the recent history. */
export interface OccupancyGrid {
  /** The last tick that has been counted. */
  tick: number;
  /** Both are even, because the grid is centred on the origin, like the world. */
  columns: number;
  rows: number;
  /** How many points of scars have ever fallen in each cell. */
  counts: Uint32Array;
}

export function emptyOccupancy(): OccupancyGrid {
  return { tick: -1, columns: 0, rows: 0, counts: new Uint32Array() };
}

/** The grid grows to hold a world of a new shape, and never shrinks. */
function growToFit(grid: OccupancyGrid, aspect: number): void {
  const [, , right, bottom] = new World(aspect).bounds;
  const cells = (half: number, current: number): number =>
    Math.max(current, 2 * Math.ceil((half + MARGIN) * CELLS_PER_UNIT));
  const columns = cells(right, grid.columns);
  const rows = cells(bottom, grid.rows);
  if (columns === grid.columns && rows === grid.rows) return;
  const counts = new Uint32Array(columns * rows);
  for (let row = 0; row < grid.rows; row++) {
    const start = (row + (rows - grid.rows) / 2) * columns + (columns - grid.columns) / 2;
    counts.set(grid.counts.subarray(row * grid.columns, (row + 1) * grid.columns), start);
  }
  Object.assign(grid, { columns, rows, counts });
}

/** Counts a scar, unless it has been counted already. */
export function addToOccupancy(grid: OccupancyGrid, { tick, aspect, points }: ChannelRecord): void {
  if (tick <= grid.tick) return;
  growToFit(grid, aspect);
  grid.tick = tick;
  const { columns, rows, counts } = grid;
  const count = points.length / FIELDS_PER_POINT;
  for (let i = 0; i < count; i++) {
    const column = Math.floor((points[i] * CELLS_PER_UNIT) / STEPS_PER_UNIT) + columns / 2;
    const row = Math.floor((points[count + i] * CELLS_PER_UNIT) / STEPS_PER_UNIT) + rows / 2;
    if (column >= 0 && column < columns && row >= 0 && row < rows) counts[row * columns + column]++;
  }
}

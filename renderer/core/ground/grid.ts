import { clamp, norm, type Point, type Rectangle } from "../geometry/geometry.ts";
import { World } from "../geometry/world.ts";

// These are part of the archive's format, since a keyframe stores only its world's shape. All are in world units.
export const CELL = 0.5;
/** Floods enter and leave this far out of view. */
const END_MARGIN = 8;
const SIDE_MARGIN = 1;

/** A line of closely spaced points, such as the river's centreline. */
export interface Line {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  count: number;
}

/** The cells that the ground and the water share. They lie in rows from the top left, centred on the world. */
export class Grid {
  readonly world: World;
  readonly columns: number;
  readonly rows: number;
  readonly size: number;
  readonly bounds: Rectangle;

  constructor(readonly aspect: number) {
    const { length, breadth, portrait } = (this.world = new World(aspect));
    const cells = (half: number): number => 2 * Math.ceil(half / CELL - 1e-6);
    const [along, across] = [cells(length / 2 + END_MARGIN), cells(breadth / 2 + SIDE_MARGIN)];
    [this.columns, this.rows] = portrait ? [across, along] : [along, across];
    this.size = along * across;
    const [right, bottom] = [(this.columns * CELL) / 2, (this.rows * CELL) / 2];
    this.bounds = [-right, -bottom, right, bottom];
  }

  /** How many sections cross the valley. */
  get sections(): number {
    return this.world.portrait ? this.rows : this.columns;
  }

  /** The cells of one section across the valley. Section 0 is upstream. */
  section(index: number): number[] {
    const { columns, rows, world } = this;
    return world.portrait
      ? Array.from({ length: columns }, (_, column) => index * columns + column)
      : Array.from({ length: rows }, (_, row) => row * columns + index);
  }

  /** How far a cell is from the downstream end. */
  upstreamOfOutlet(cell: number): number {
    return CELL * (this.sections - 1 - (this.world.portrait ? Math.floor(cell / this.columns) : cell % this.columns));
  }

  /** Outside the grid, it is the nearest cell. */
  cellAt(x: number, y: number): number {
    const column = clamp(Math.floor((x - this.bounds[0]) / CELL), 0, this.columns - 1);
    return clamp(Math.floor((y - this.bounds[1]) / CELL), 0, this.rows - 1) * this.columns + column;
  }

  centreOf(cell: number): Point {
    const { columns, bounds } = this;
    return [bounds[0] + CELL * ((cell % columns) + 0.5), bounds[1] + CELL * (Math.floor(cell / columns) + 0.5)];
  }

  /** Visits the cells within `radius` of each point of a line. A cell is visited once for each point that is near it. */
  alongLine(
    { x, y, count }: Line,
    radius: number,
    visit: (cell: number, distance: number, point: number) => void,
  ): void {
    const { columns, rows, bounds } = this;
    const reach = radius / CELL;
    for (let i = 0; i < count; i++) {
      const u = (x[i] - bounds[0]) / CELL - 0.5;
      const v = (y[i] - bounds[1]) / CELL - 0.5;
      const [lastColumn, lastRow] = [Math.min(columns - 1, u + reach), Math.min(rows - 1, v + reach)];
      for (let row = Math.max(0, Math.ceil(v - reach)); row <= lastRow; row++) {
        for (let column = Math.max(0, Math.ceil(u - reach)); column <= lastColumn; column++) {
          const distance = CELL * norm(column - u, row - v);
          if (distance <= radius) visit(row * columns + column, distance, i);
        }
      }
    }
  }

  /**
   * Visits each face between two cells that a segment separates. `axis` is 0 for a cell's right face, and 1 for its
   * lower one. So the faces of a closed line leave no gap.
   */
  facesCrossed(from: Point, to: Point, visit: (axis: 0 | 1, cell: number) => void): void {
    const counts = [this.columns, this.rows];
    const [start, end] = [from, to].map((point) =>
      point.map((value, axis) => (value - this.bounds[axis]) / CELL - 0.5),
    );
    for (const axis of [0, 1] as const) {
      const [first, last] = [start[1 - axis], end[1 - axis]];
      for (let lane = Math.ceil(Math.min(first, last)); lane < Math.max(first, last); lane++) {
        const before = Math.floor(start[axis] + ((lane - first) / (last - first)) * (end[axis] - start[axis]));
        if (lane >= 0 && lane < counts[1 - axis] && before >= 0 && before < counts[axis] - 1)
          visit(axis, axis === 0 ? lane * this.columns + before : before * this.columns + lane);
      }
    }
  }

  /** Writes each cell's distance from a line, to about 8%, by a chamfer transform. */
  measureDistances(line: Line, distances: Float32Array): void {
    const { columns, rows } = this;
    distances.fill(1e6);
    this.alongLine(line, CELL, (cell, distance) => (distances[cell] = Math.min(distances[cell], distance)));
    for (const direction of [1, -1]) {
      for (let row = 1; row < rows; row++) {
        let cell = direction > 0 ? row * columns + 1 : (rows - row) * columns - 2;
        for (let column = 1; column < columns - 1; column++, cell += direction) {
          const behind = cell - direction * columns;
          const straight = Math.min(distances[cell - direction], distances[behind]) + CELL;
          const diagonal = Math.min(distances[behind - 1], distances[behind + 1]) + Math.SQRT2 * CELL;
          distances[cell] = Math.min(distances[cell], straight, diagonal);
        }
      }
    }
  }
}

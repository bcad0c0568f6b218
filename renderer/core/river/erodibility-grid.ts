import { clamp, gaussian, norm, type Point, type Rectangle } from "../geometry/geometry.ts";
import { hardnessAt } from "./hard-ground.ts";
import { clayStrength, LAKE_LIFE, pluggedFraction } from "./lake-life.ts";
import type { Rock } from "./rocks.ts";
import type { Tuning } from "./parameters.ts";

const MAX_CELLS = 250_000;
/** The grid is recomputed every this many steps. */
const UPDATE_EVERY = 12;
/** Softness is multiplied by this at each update, which takes it to a third in about 4 s. */
const RECOVERY = 0.9955 ** UPDATE_EVERY;
/** The softest ground erodes this many times faster than ordinary ground. */
const SOFTEST = 3.5;

export type ErodibilityState = Record<"softness" | "clayAges" | "erodibility" | "attraction", number[]>;

/** How easily the land erodes, on a coarse grid. Hard ground, old lakes, rocks and touches all act through it. */
export class ErodibilityGrid {
  /** True while all the ground is ordinary, so that sampling can be skipped. */
  uniform = true;
  readonly #bounds: Rectangle;
  readonly #cellSize: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #hardness: Float32Array;
  /** 0 to 1: how much touches have softened each cell. */
  readonly #softness: Float32Array;
  /** Steps since a lake began to lay clay in each cell, or 0 where there is none. */
  readonly #clayAges: Float32Array;
  /** Computed from the arrays above: how fast each cell erodes, where 1 is ordinary ground. */
  readonly #erodibility: Float32Array;
  /** Computed likewise: how strongly each cell attracts the river. */
  readonly #attraction: Float32Array;

  constructor(
    private readonly tuning: Tuning,
    bounds: Rectangle,
  ) {
    const [left, top, right, bottom] = bounds;
    const cellSize = Math.max(1.5 * tuning.width, Math.sqrt(((right - left) * (bottom - top)) / MAX_CELLS));
    const columns = Math.ceil((right - left) / cellSize) + 1;
    this.#bounds = bounds;
    this.#cellSize = cellSize;
    this.#columns = columns;
    this.#rows = Math.ceil((bottom - top) / cellSize) + 1;
    const grid = (): Float32Array => new Float32Array(columns * this.#rows);
    this.#softness = grid();
    this.#clayAges = grid();
    this.#erodibility = grid().fill(1);
    this.#attraction = grid();
    this.#hardness = grid().map((_, i) =>
      hardnessAt(left + (i % columns) * cellSize, top + Math.floor(i / columns) * cellSize, tuning.width),
    );
  }

  /**
   * Replaces each x, y pair in `places` with the erodibility and the attraction there. Outside the grid the ground is
   * ordinary. All places are done in one call, because a call for each would allocate.
   */
  sample(places: Float64Array, length: number): void {
    const columns = this.#columns;
    for (let i = 0; i < length; i += 2) {
      const u = (places[i] - this.#bounds[0]) / this.#cellSize;
      const v = (places[i + 1] - this.#bounds[1]) / this.#cellSize;
      places[i] = 1;
      places[i + 1] = 0;
      if (!(u >= 0 && v >= 0 && u < columns - 1 && v < this.#rows - 1)) continue;
      const column = u | 0;
      const row = v | 0;
      const above = row * columns + column;
      const below = above + columns;
      for (let layer = 0; layer < 2; layer++) {
        const cells = layer === 0 ? this.#erodibility : this.#attraction;
        const upper = cells[above] + (u - column) * (cells[above + 1] - cells[above]);
        const lower = cells[below] + (u - column) * (cells[below + 1] - cells[below]);
        places[i + layer] = upper + (v - row) * (lower - upper);
      }
    }
  }

  soften([x, y]: Point, radius: number, amount: number): void {
    this.#around([x, y], 3 * radius, (cell, distance) => {
      this.#softness[cell] = Math.max(this.#softness[cell], amount * gaussian(distance, radius));
    });
    this.uniform = false;
  }

  /** Leaves out the loop's two ends, which lie beside the river and silt up at once. */
  addLake(points: readonly Point[], spacing: number): void {
    if (this.tuning.clayPlugs === 0 && this.tuning.recapture === 0) return;
    const ends = Math.ceil((4 * this.tuning.width) / spacing);
    for (const point of points.slice(ends, -ends))
      this.#around(point, 0.75 * this.#cellSize, (cell) => (this.#clayAges[cell] = 1));
    this.uniform = false;
  }

  /** Call after each step. A lake bed that the river now lies on is erased. */
  age(steps: number, rocks: readonly Rock[], river: { x: Float64Array; y: Float64Array; count: number }): void {
    const { unevenGround, clayPlugs, recapture, land } = this.tuning;
    let uniform = unevenGround === 0 && rocks.length === 0 && !land;
    if (steps % UPDATE_EVERY !== 1 || (this.uniform && uniform)) return;
    const softness = this.#softness;
    const clayAges = this.#clayAges;
    const erodibility = this.#erodibility;
    const attraction = this.#attraction;
    const hardness = this.#hardness;
    for (let i = 0; i < river.count; i += 2) {
      const column = Math.round((river.x[i] - this.#bounds[0]) / this.#cellSize);
      if (column >= 0 && column < this.#columns)
        clayAges[Math.round((river.y[i] - this.#bounds[1]) / this.#cellSize) * this.#columns + column] = 0;
    }
    const [columns, size] = [this.#columns, this.#cellSize];
    const [left, top] = this.#bounds;
    for (let cell = 0; cell < softness.length; cell++) {
      let soft = softness[cell];
      let firm = land
        ? land.erodibilityAt(left + (cell % columns) * size, top + Math.floor(cell / columns) * size)
        : 1 - unevenGround * hardness[cell];
      if (soft > 0) soft = softness[cell] = soft > 1e-3 ? soft * RECOVERY : 0;
      if (clayAges[cell] > 0) {
        const age = (clayAges[cell] = clayAges[cell] < LAKE_LIFE.weatheredAt ? clayAges[cell] + UPDATE_EVERY : 0);
        const plugged = pluggedFraction(age);
        soft = Math.max(soft, age > 0 ? recapture * (1 - plugged) : 0);
        firm *= 1 - clayPlugs * plugged * clayStrength(age);
        uniform = false;
      }
      if (soft > 0) uniform = false;
      // A touch softens even the hardest ground, so that every visitor gets their bend.
      erodibility[cell] = firm + (SOFTEST - firm) * soft;
      attraction[cell] = soft;
    }
    for (const { at, radius } of rocks)
      this.#around(at, radius + this.#cellSize / 2, (cell) => (erodibility[cell] = attraction[cell] = 0));
    this.uniform = uniform;
  }

  save(): ErodibilityState | null {
    if (this.uniform) return null;
    return {
      softness: [...this.#softness],
      clayAges: [...this.#clayAges],
      erodibility: [...this.#erodibility],
      attraction: [...this.#attraction],
    };
  }

  restore(state: ErodibilityState | null): void {
    this.uniform = !state;
    this.#softness.fill(0).set(state?.softness ?? []);
    this.#clayAges.fill(0).set(state?.clayAges ?? []);
    this.#erodibility.fill(1).set(state?.erodibility ?? []);
    this.#attraction.fill(0).set(state?.attraction ?? []);
  }

  #around([x, y]: Point, radius: number, visit: (cell: number, distance: number) => void): void {
    const size = this.#cellSize;
    const u = (x - this.#bounds[0]) / size;
    const v = (y - this.#bounds[1]) / size;
    const cells = radius / size;
    for (let row = clamp(Math.ceil(v - cells), 0, this.#rows); row < Math.min(this.#rows, v + cells); row++) {
      for (let column = Math.max(0, Math.ceil(u - cells)); column < Math.min(this.#columns, u + cells); column++) {
        const distance = size * norm(column - u, row - v);
        if (distance <= radius) visit(row * this.#columns + column, distance);
      }
    }
  }
}

import { clamp, gaussian, norm, type Point, type Rectangle, smoothstep } from "./geometry.ts";
import { bedrockAt } from "./geology.ts";
import type { Rock } from "./rocks.ts";
import type { Tuning } from "./tuning.ts";

const MAX_CELLS = 250_000;
/** The ground is worked out afresh every so many steps. */
const SURVEY_EVERY = 12;
/** Softened ground recovers by this factor at each survey: to a third in about 4 s. */
const RECOVERY = 0.9955 ** SURVEY_EVERY;
/** The softest ground erodes this many times faster than ordinary ground. */
const SOFTEST = 3.5;
/** In steps: a lake is open water, then a plug of clay, and at last land like any other. */
const OPEN_WATER = 900;
const PLUG_LIFE = 14_400;

export interface GroundState {
  softness: number[];
  lakeAges: number[];
  erodibility: number[];
  lure: number[];
}

/** How easily the land erodes, on a coarse grid. Geology, old lakes, rocks and touches all act through it. */
export class Ground {
  /** Whether it is ordinary everywhere, and so need not be felt. */
  uniform = true;
  readonly #bounds: Rectangle;
  readonly #cell: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #bedrock: Float32Array;
  /** 0 to 1. */
  readonly #softness: Float32Array;
  /** Steps since a lake was left in each cell, or 0 where there is none. */
  readonly #lakeAges: Float32Array;
  /** What the rest come to: how fast each cell erodes, 1 being ordinary, and how strongly it draws the river. */
  readonly #erodibility: Float32Array;
  readonly #lure: Float32Array;

  constructor(
    private readonly tuning: Tuning,
    bounds: Rectangle,
  ) {
    const [left, top, right, bottom] = (this.#bounds = bounds);
    const cell = (this.#cell = Math.max(1.5 * tuning.width, Math.sqrt(((right - left) * (bottom - top)) / MAX_CELLS)));
    const columns = (this.#columns = Math.ceil((right - left) / cell) + 1);
    this.#rows = Math.ceil((bottom - top) / cell) + 1;
    const grid = (): Float32Array => new Float32Array(columns * this.#rows);
    [this.#softness, this.#lakeAges, this.#erodibility, this.#lure] = [grid(), grid(), grid().fill(1), grid()];
    const { width } = tuning;
    this.#bedrock = grid().map((_, i) =>
      bedrockAt((left + (i % columns) * cell) / width, (top + Math.floor(i / columns) * cell) / width),
    );
  }

  /**
   * Replaces each x and y in `places` with the erodibility and the lure there. Outside the grid the ground is ordinary.
   * It takes them all at once because a call for each would allocate its numbers.
   */
  feel(places: Float64Array, length: number): void {
    const columns = this.#columns;
    for (let i = 0; i < length; i += 2) {
      const u = (places[i] - this.#bounds[0]) / this.#cell;
      const v = (places[i + 1] - this.#bounds[1]) / this.#cell;
      places[i] = 1;
      places[i + 1] = 0;
      if (!(u >= 0 && v >= 0 && u < columns - 1 && v < this.#rows - 1)) continue;
      const column = u | 0;
      const row = v | 0;
      const above = row * columns + column;
      const below = above + columns;
      for (let layer = 0; layer < 2; layer++) {
        const cells = layer === 0 ? this.#erodibility : this.#lure;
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

  /** A loop's two ends are left out: the river has only just turned from them, and silts them up at once. */
  leaveLake(points: readonly Point[], spacing: number): void {
    if (this.tuning.clayPlugs === 0 && this.tuning.recapture === 0) return;
    const ends = Math.ceil((4 * this.tuning.width) / spacing);
    for (const point of points.slice(ends, -ends))
      this.#around(point, 0.75 * this.#cell, (cell) => (this.#lakeAges[cell] = 1));
    this.uniform = false;
  }

  /** Call after each step. The river washes out any lake bed that it lies on. */
  age(steps: number, rocks: readonly Rock[], river: { x: Float64Array; y: Float64Array; count: number }): void {
    const { unevenGround, clayPlugs, recapture } = this.tuning;
    if (steps % SURVEY_EVERY !== 1 || (this.uniform && unevenGround === 0 && rocks.length === 0)) return;
    const [softness, lakeAges, erodibility, lure, bedrock] = [
      this.#softness,
      this.#lakeAges,
      this.#erodibility,
      this.#lure,
      this.#bedrock,
    ];
    for (let i = 0; i < river.count; i += 2) {
      const column = Math.round((river.x[i] - this.#bounds[0]) / this.#cell);
      if (column >= 0 && column < this.#columns)
        lakeAges[Math.round((river.y[i] - this.#bounds[1]) / this.#cell) * this.#columns + column] = 0;
    }
    let uniform = unevenGround === 0 && rocks.length === 0;
    for (let cell = 0; cell < softness.length; cell++) {
      let soft = softness[cell];
      let firm = 1 - unevenGround * bedrock[cell];
      if (soft > 0) soft = softness[cell] = soft > 1e-3 ? soft * RECOVERY : 0;
      if (lakeAges[cell] > 0) {
        const age = (lakeAges[cell] = lakeAges[cell] < PLUG_LIFE ? lakeAges[cell] + SURVEY_EVERY : 0);
        const silted = smoothstep(OPEN_WATER, 2 * OPEN_WATER, age);
        soft = Math.max(soft, age > 0 ? recapture * (1 - silted) : 0);
        firm *= 1 - clayPlugs * silted * smoothstep(PLUG_LIFE, PLUG_LIFE / 2, age);
        uniform = false;
      }
      if (soft > 0) uniform = false;
      // A touch softens even the hardest ground, so that every visitor gets their bend.
      erodibility[cell] = firm + (SOFTEST - firm) * soft;
      lure[cell] = soft;
    }
    for (const { at, radius } of rocks)
      this.#around(at, radius + this.#cell / 2, (cell) => (erodibility[cell] = lure[cell] = 0));
    this.uniform = uniform;
  }

  save(): GroundState | undefined {
    if (this.uniform) return undefined;
    return {
      softness: [...this.#softness],
      lakeAges: [...this.#lakeAges],
      erodibility: [...this.#erodibility],
      lure: [...this.#lure],
    };
  }

  restore(state: GroundState | undefined): void {
    this.uniform = !state;
    this.#softness.fill(0).set(state?.softness ?? []);
    this.#lakeAges.fill(0).set(state?.lakeAges ?? []);
    this.#erodibility.fill(1).set(state?.erodibility ?? []);
    this.#lure.fill(0).set(state?.lure ?? []);
  }

  #around([x, y]: Point, reach: number, visit: (cell: number, distance: number) => void): void {
    const size = this.#cell;
    const [u, v, cells] = [(x - this.#bounds[0]) / size, (y - this.#bounds[1]) / size, reach / size];
    for (let row = clamp(Math.ceil(v - cells), 0, this.#rows); row < Math.min(this.#rows, v + cells); row++) {
      for (let column = Math.max(0, Math.ceil(u - cells)); column < Math.min(this.#columns, u + cells); column++) {
        const distance = size * norm(column - u, row - v);
        if (distance <= reach) visit(row * this.#columns + column, distance);
      }
    }
  }
}

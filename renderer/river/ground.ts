import { clamp, gaussian, norm, type Rectangle } from "./geometry.ts";

const MAX_CELLS = 250_000;
/** Softened ground recovers by this factor each step: to a third in about 4 s. */
const RECOVERY = 0.9955;
/** Steps until the softest ground is as good as recovered. */
const RECOVERY_STEPS = 1200;

export interface GroundState {
  softness: number[];
  recovering: number;
}

/** How easily the land erodes, on a coarse grid. Outside the grid it is ordinary. */
export class Ground {
  readonly #bounds: Rectangle;
  readonly #cell: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #softness: Float64Array;
  #recovering = 0;

  constructor(bounds: Rectangle, cell: number) {
    const [left, top, right, bottom] = (this.#bounds = bounds);
    this.#cell = Math.max(cell, Math.sqrt(((right - left) * (bottom - top)) / MAX_CELLS));
    this.#columns = Math.ceil((right - left) / this.#cell) + 1;
    this.#rows = Math.ceil((bottom - top) / this.#cell) + 1;
    this.#softness = new Float64Array(this.#columns * this.#rows);
  }

  get uniform(): boolean {
    return this.#recovering === 0;
  }

  /** 0 for ordinary ground, up to 1 for the softest. */
  softness(x: number, y: number): number {
    const u = (x - this.#bounds[0]) / this.#cell;
    const v = (y - this.#bounds[1]) / this.#cell;
    if (!(u >= 0 && v >= 0 && u < this.#columns - 1 && v < this.#rows - 1)) return 0;
    const column = Math.floor(u);
    const row = Math.floor(v);
    const cells = this.#softness;
    const above = row * this.#columns + column;
    const below = above + this.#columns;
    const upper = cells[above] + (u - column) * (cells[above + 1] - cells[above]);
    const lower = cells[below] + (u - column) * (cells[below + 1] - cells[below]);
    return upper + (v - row) * (lower - upper);
  }

  soften(x: number, y: number, radius: number, amount: number): void {
    const u = (x - this.#bounds[0]) / this.#cell;
    const v = (y - this.#bounds[1]) / this.#cell;
    const sigma = radius / this.#cell;
    for (let row = Math.max(0, Math.ceil(v - 3 * sigma)); row < Math.min(this.#rows, v + 3 * sigma); row++) {
      for (
        let column = Math.max(0, Math.ceil(u - 3 * sigma));
        column < Math.min(this.#columns, u + 3 * sigma);
        column++
      ) {
        const cell = row * this.#columns + column;
        const added = clamp(amount, 0, 1) * gaussian(norm(column - u, row - v), sigma);
        this.#softness[cell] = Math.max(this.#softness[cell], added);
      }
    }
    this.#recovering = RECOVERY_STEPS;
  }

  recover(): void {
    if (this.uniform) return;
    const factor = --this.#recovering > 0 ? RECOVERY : 0;
    const cells = this.#softness;
    // Snapping to zero keeps busy days out of the subnormal numbers, which are slow.
    for (let i = 0; i < cells.length; i++) cells[i] = cells[i] > 1e-4 ? cells[i] * factor : 0;
  }

  save(): GroundState {
    return { softness: this.uniform ? [] : Array.from(this.#softness), recovering: this.#recovering };
  }

  restore({ softness, recovering }: GroundState): void {
    this.#softness.fill(0).set(softness);
    this.#recovering = recovering;
  }
}

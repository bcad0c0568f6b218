import { norm, type Point } from "./geometry.ts";

export const MAX_POINTS = 1_000_000;
/** By then an impulse has a millionth of its velocity left. */
const SETTLING_STEPS = 166;

/** What belongs to a point of the river, and so survives resampling and splicing. */
export const CARRIED = ["x", "y", "vx", "vy", "mark"] as const;
export type ChannelState = Record<(typeof CARRIED)[number], number[]>;

/** A working array that keeps its memory between steps. Its contents are not kept. */
export class Scratch {
  #values = new Float64Array(0);

  take(count: number): Float64Array {
    if (this.#values.length < count) this.#values = new Float64Array(2 * count);
    return this.#values;
  }
}

/** The centreline, upstream first. Only the first `count` entries of each array are in use. */
export class Channel {
  count = 0;
  x = new Float64Array(0);
  y = new Float64Array(0);
  /** Velocity left by impulses, per step. */
  vx = new Float64Array(0);
  vy = new Float64Array(0);
  /** 0 to 1: how far this point belongs to a bend that someone began. */
  mark = new Float64Array(0);
  /** The distance between neighbouring points at the last resampling. */
  spacing = 0;
  /** While these are 0 and false, every velocity and every mark is 0, and no work is spent on them. */
  stirred = 0;
  marked = false;

  static from(points: readonly Readonly<Point>[]): Channel {
    const channel = new Channel();
    for (const [x, y] of points) channel.append(x, y);
    return channel;
  }

  /** Call after adding velocity. */
  stir(): void {
    this.stirred = SETTLING_STEPS;
  }

  /** Fades every mark. Those too faint to matter go. */
  fadeMarks(kept: number): void {
    if (!this.marked) return;
    const marks = this.mark.subarray(0, this.count);
    for (let i = 0; i < marks.length; i++) marks[i] = marks[i] > 0.01 ? marks[i] * kept : 0;
    this.marked = marks.some(Boolean);
  }

  resize(count: number): void {
    if (count > this.x.length) {
      for (const name of CARRIED) {
        const grown = new Float64Array(2 * count);
        grown.set(this[name]);
        this[name] = grown;
      }
    }
    this.count = count;
  }

  append(x: number, y: number): void {
    const last = this.count;
    this.resize(last + 1);
    this.x[last] = x;
    this.y[last] = y;
    this.vx[last] = this.vy[last] = this.mark[last] = 0;
  }

  copyPoint(index: number, source: Channel, sourceIndex: number): void {
    for (const name of CARRIED) this[name][index] = source[name][sourceIndex];
  }

  /** Removes the points from `start` up to, but not including, `end`. */
  remove(start: number, end: number): void {
    for (const name of CARRIED) this[name].copyWithin(start, end, this.count);
    this.count -= end - start;
  }

  /** Puts new points, at rest and unmarked, after the one at `index`. */
  insert(index: number, points: readonly Point[]): void {
    const count = this.count;
    this.resize(count + points.length);
    for (const name of CARRIED)
      this[name].copyWithin(index + 1 + points.length, index + 1, count).fill(0, index + 1, index + 1 + points.length);
    for (const [k, [x, y]] of points.entries()) [this.x[index + 1 + k], this.y[index + 1 + k]] = [x, y];
  }

  /** Trades contents with `other`, which spares a copy. */
  swap(other: Channel): void {
    [this.count, other.count] = [other.count, this.count];
    [this.x, other.x] = [other.x, this.x];
    [this.y, other.y] = [other.y, this.y];
    [this.vx, other.vx] = [other.vx, this.vx];
    [this.vy, other.vy] = [other.vy, this.vy];
    [this.mark, other.mark] = [other.mark, this.mark];
  }

  distance(i: number, j: number): number {
    return norm(this.x[j] - this.x[i], this.y[j] - this.y[i]);
  }

  get length(): number {
    let length = 0;
    for (let i = 1; i < this.count; i++) length += this.distance(i - 1, i);
    return length;
  }

  points(start = 0, end = this.count): Point[] {
    return Array.from({ length: end - start }, (_, i) => [this.x[start + i], this.y[start + i]]);
  }

  closestTo(x: number, y: number): number {
    let closest = 0;
    let least = Infinity;
    for (let i = 0; i < this.count; i++) {
      const squared = (this.x[i] - x) ** 2 + (this.y[i] - y) ** 2;
      if (squared < least) {
        least = squared;
        closest = i;
      }
    }
    return closest;
  }

  /** The unit normal at a point: to the left of the flow on a screen, where y runs down. */
  normal(i: number): Point {
    const before = Math.max(i - 1, 0);
    const after = Math.min(i + 1, this.count - 1);
    const span = this.distance(before, after) || 1;
    return [(this.y[after] - this.y[before]) / span, (this.x[before] - this.x[after]) / span];
  }

  save(): ChannelState {
    const used = (values: Float64Array): number[] => Array.from(values.subarray(0, this.count));
    const { x, y, vx, vy, mark } = this;
    return { x: used(x), y: used(y), vx: used(vx), vy: used(vy), mark: used(mark) };
  }

  restore(state: ChannelState): void {
    this.resize(state.x.length);
    for (const name of CARRIED) this[name].set(state[name]);
    this.marked = state.mark.some(Boolean);
  }
}

import { norm, type Point } from "../geometry/geometry.ts";

export const MAX_POINTS = 1_000_000;
/** After this many steps an impulse has a millionth of its velocity left, and is dropped. */
const IMPULSE_STEPS = 166;

/** The values that each point carries through resampling and cutoffs. */
export const POINT_FIELDS = ["x", "y", "vx", "vy", "mark", "tag"] as const;
export type ChannelState = Record<(typeof POINT_FIELDS)[number], number[]> &
  Pick<Channel, "spacing" | "impulseStepsLeft" | "marked">;

/** A working array that keeps its memory between steps. Its contents are not kept. */
export class ScratchArray {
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
  /** 0 to 1: how strongly this point belongs to a bend that an impulse marked. */
  mark = new Float64Array(0);
  /** A number that travels with the mark, and means nothing to the river. */
  tag = new Float64Array(0);
  /** The distance between neighbouring points at the last resampling. */
  spacing = 0;
  /** While this is 0, every velocity is 0, and no work is spent on velocities. */
  impulseStepsLeft = 0;
  /** While this is false, every mark is 0, and no work is spent on marks. */
  marked = false;

  static from(points: readonly Readonly<Point>[]): Channel {
    const channel = new Channel();
    for (const [x, y] of points) channel.append(x, y);
    return channel;
  }

  /** Call after adding velocity. */
  restartImpulseDecay(): void {
    this.impulseStepsLeft = IMPULSE_STEPS;
  }

  /** Multiplies every mark by `kept`, and clears those that are too faint to see. */
  fadeMarks(kept: number): void {
    if (!this.marked) return;
    const marks = this.mark.subarray(0, this.count);
    for (let i = 0; i < marks.length; i++) marks[i] = marks[i] > 0.01 ? marks[i] * kept : 0;
    this.marked = marks.some(Boolean);
  }

  /** The stronger mark wins, so a bend keeps the tag of the impulse that shaped it most. */
  addMark(index: number, strength: number, tag: number): void {
    if (strength <= this.mark[index]) return;
    this.mark[index] = strength;
    this.tag[index] = tag;
    this.marked = true;
  }

  resize(count: number): void {
    if (count > this.x.length) {
      for (const name of POINT_FIELDS) {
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
    this.vx[last] = this.vy[last] = this.mark[last] = this.tag[last] = 0;
  }

  copyPoint(index: number, source: Channel, sourceIndex: number): void {
    for (const name of POINT_FIELDS) this[name][index] = source[name][sourceIndex];
  }

  /** Removes the points from `start` up to, but not including, `end`. */
  remove(start: number, end: number): void {
    for (const name of POINT_FIELDS) this[name].copyWithin(start, end, this.count);
    this.count -= end - start;
  }

  /** Puts new points, at rest and unmarked, after the one at `index`. */
  insert(index: number, points: readonly Point[]): void {
    const count = this.count;
    this.resize(count + points.length);
    for (const name of POINT_FIELDS)
      this[name].copyWithin(index + 1 + points.length, index + 1, count).fill(0, index + 1, index + 1 + points.length);
    for (const [k, [x, y]] of points.entries()) [this.x[index + 1 + k], this.y[index + 1 + k]] = [x, y];
  }

  /** Swaps arrays with `other`, which avoids a copy. */
  swap(other: Channel): void {
    [this.count, other.count] = [other.count, this.count];
    [this.x, other.x] = [other.x, this.x];
    [this.y, other.y] = [other.y, this.y];
    [this.vx, other.vx] = [other.vx, this.vx];
    [this.vy, other.vy] = [other.vy, this.vy];
    [this.mark, other.mark] = [other.mark, this.mark];
    [this.tag, other.tag] = [other.tag, this.tag];
  }

  distance(i: number, j: number): number {
    return norm(this.x[j] - this.x[i], this.y[j] - this.y[i]);
  }

  get length(): number {
    let length = 0;
    for (let i = 1; i < this.count; i++) length += this.distance(i - 1, i);
    return length;
  }

  point(index: number): Point {
    return [this.x[index], this.y[index]];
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
    const { x, y, vx, vy, mark, tag, spacing, impulseStepsLeft, marked } = this;
    return {
      x: used(x),
      y: used(y),
      vx: used(vx),
      vy: used(vy),
      mark: used(mark),
      tag: used(tag),
      spacing,
      impulseStepsLeft,
      marked,
    };
  }

  restore(state: ChannelState): void {
    this.resize(state.x.length);
    for (const name of POINT_FIELDS) this[name].fill(0).set(state[name]);
    this.spacing = state.spacing;
    this.impulseStepsLeft = state.impulseStepsLeft;
    this.marked = state.marked;
  }
}

import { FloatPool } from "../basics/float-pool.ts";
import { colourOfTag } from "../models/marks.ts";
import { clamp, type Point } from "../geometry/geometry.ts";
import { buildRibbon, type RibbonPath, subdivide } from "../models/ribbon.ts";

/** Positions are stored in hundredths of a world unit, which is one pixel on a print 10,000 pixels wide. */
export const STEPS_PER_UNIT = 100;
/** x, y and mark. */
export const FIELDS_PER_POINT = 3;
/** A stored mark is a strength from 0 to 15, plus 16 times the index of its colour. */
const MARK_LEVELS = 15;
const MARK_COLOUR_SHIFT = 4;

/** One line in the history. A scar is the river's centreline at one tick. A lake is a loop that was cut off then. */
export interface ChannelRecord {
  kind: "scar" | "lake";
  tick: number;
  /** Milliseconds since 1970. */
  time: number;
  /** River years since its river began. */
  years: number;
  /** The world's aspect ratio. */
  aspect: number;
  width: number;
  swell: number;
  /** Every x, then every y, then every mark. */
  points: Int16Array;
}

/** Rounds a path for storage, and keeps every other point from `first` to `last`. A spline restores the rest. */
export function quantise({ x, y, mark, tag }: RibbonPath, first: number, last: number): Int16Array {
  const count = Math.ceil((last - first) / 2) + 1;
  const points = new Int16Array(FIELDS_PER_POINT * count);
  for (let k = 0; k < count; k++) {
    const i = Math.min(first + 2 * k, last);
    points[k] = Math.round(x[i] * STEPS_PER_UNIT);
    points[count + k] = Math.round(y[i] * STEPS_PER_UNIT);
    const strength = Math.round(clamp(mark?.[i] ?? 0, 0, 1) * MARK_LEVELS);
    points[2 * count + k] = strength > 0 ? strength + (colourOfTag(tag?.[i] ?? 0) << MARK_COLOUR_SHIFT) : 0;
  }
  return points;
}

export function dequantise(points: Int16Array, pool = new FloatPool()): RibbonPath {
  const count = points.length / FIELDS_PER_POINT;
  const field = (index: number, decode: (value: number) => number, copiedOffset?: number): Float32Array => {
    const values = pool.take(count);
    for (let i = 0; i < count; i++) values[i] = decode(points[index * count + i]);
    return subdivide(values, 1, pool, copiedOffset);
  };
  return {
    x: field(0, (value) => value / STEPS_PER_UNIT),
    y: field(1, (value) => value / STEPS_PER_UNIT),
    mark: field(2, (value) => (value & MARK_LEVELS) / MARK_LEVELS),
    tag: field(2, (value) => value >> MARK_COLOUR_SHIFT, 0),
    count: 2 * count - 1,
  };
}

export function hasMarks({ points }: ChannelRecord): boolean {
  return points.subarray((2 * points.length) / FIELDS_PER_POINT).some(Boolean);
}

export function ribbonOfRecord({ points, width, swell }: ChannelRecord, pool?: FloatPool): Float32Array {
  return buildRibbon(dequantise(points, pool), { width, swell, taper: 0 }, pool);
}

export function pointsOfRecord({ points }: ChannelRecord): Point[] {
  const { x, y, count } = dequantise(points);
  return Array.from({ length: count }, (_, i) => [x[i], y[i]]);
}

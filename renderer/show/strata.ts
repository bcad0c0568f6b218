import { LINE_STRIDE } from "../protocol.ts";
import { clamp, type Point } from "../river/geometry.ts";
import { type LineSource, packLine, subdivide } from "./line.ts";

/** Positions are kept to a hundredth of a width: a pixel on a print 10,000 wide. */
export const QUANTA = 100;
const MARK_LEVELS = 15;

/** One layer of the record: the river's course at a moment, or water that it left behind then. */
export interface Stratum {
  kind: "scar" | "lake";
  tick: number;
  /** Milliseconds since 1970. It never runs backwards from one stratum to the next. */
  time: number;
  /** The shape of the world. */
  aspect: number;
  width: number;
  swell: number;
  /** Every x, then every y, then every mark. */
  points: Int16Array;
}

/** Keeps every other point from `first` to `last`. A spline puts the rest back. */
export function quantise({ x, y, mark }: LineSource, first: number, last: number): Int16Array {
  const count = Math.ceil((last - first) / 2) + 1;
  const points = new Int16Array(3 * count);
  for (let k = 0; k < count; k++) {
    const i = Math.min(first + 2 * k, last);
    points[k] = Math.round(x[i] * QUANTA);
    points[count + k] = Math.round(y[i] * QUANTA);
    points[2 * count + k] = Math.round(clamp(mark?.[i] ?? 0, 0, 1) * MARK_LEVELS);
  }
  return points;
}

function sourceIn({ points }: Stratum): LineSource {
  const count = points.length / 3;
  const part = (index: number, scale: number): Float32Array =>
    subdivide(
      Float32Array.from(points.subarray(index * count, (index + 1) * count)).map((value) => value / scale),
      1,
    );
  return { x: part(0, QUANTA), y: part(1, QUANTA), mark: part(2, MARK_LEVELS), count: 2 * count - 1 };
}

export function lineOf(stratum: Stratum): Float32Array {
  return packLine(sourceIn(stratum), { width: stratum.width, swell: stratum.swell, taper: 0 });
}

export function pointsOf(stratum: Stratum): Point[] {
  const line = lineOf(stratum);
  return Array.from({ length: line.length / LINE_STRIDE }, (_, i) => [
    line[i * LINE_STRIDE],
    line[i * LINE_STRIDE + 1],
  ]);
}

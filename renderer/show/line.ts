import { LINE_STRIDE } from "../protocol.ts";
import { clamp, norm, type Point, smoothstep } from "../river/geometry.ts";
import { girth } from "../river/migration.ts";

/** How many points to each side curvature is measured over. */
const SPAN = 3;

/** From this mark up, a bend is seen to be a visitor's. */
export const MARKED = 0.2;

export interface LineSource {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  count: number;
  glow?: ArrayLike<number>;
  mark?: ArrayLike<number>;
}

export interface Stroke {
  width: number;
  /** How much wider the tightest bends are than the straights, as a fraction of the width. */
  swell: number;
  /** Over how many points each end narrows to nothing. */
  taper: number;
}

/** Packs a line for drawing. Curvature is positive where the bend's outside is to the left of the flow. */
export function packLine({ x, y, count, glow, mark }: LineSource, { width, swell, taper }: Stroke): Float32Array {
  const line = new Float32Array(count * LINE_STRIDE);
  for (let i = 0; i < count; i++) {
    const before = Math.max(i - SPAN, 0);
    const after = Math.min(i + SPAN, count - 1);
    const inX = x[i] - x[before];
    const inY = y[i] - y[before];
    const outX = x[after] - x[i];
    const outY = y[after] - y[i];
    const sides = norm(inX, inY) * norm(outX, outY) * norm(inX + outX, inY + outY);
    const curvature = sides > 0 ? (2 * (inX * outY - inY * outX)) / sides : 0;
    const tip = taper > 0 ? Math.sqrt(smoothstep(0, taper, Math.min(i, count - 1 - i))) : 1;
    const at = i * LINE_STRIDE;
    line[at] = x[i];
    line[at + 1] = y[i];
    line[at + 2] = (width * girth(curvature * width, swell) * tip) / 2;
    line[at + 3] = curvature;
    line[at + 4] = glow?.[i] ?? 0;
    line[at + 5] = clamp(mark?.[i] ?? 0, 0, 1);
  }
  return line;
}

export function sourceOf(points: readonly Point[], mark: number, sunk = 0): LineSource {
  return {
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y + sunk),
    count: points.length,
    mark: points.map(() => mark),
  };
}

/** Puts a point between every two, on a spline. Each point is `stride` numbers. */
export function subdivide(values: Float32Array, stride: number): Float32Array {
  const last = values.length / stride - 1;
  const finer = new Float32Array((2 * last + 1) * stride);
  for (let i = 0; i <= last; i++) {
    for (let at = i * stride, to = 2 * at; at < (i + 1) * stride; at++, to++) {
      finer[to] = values[at];
      if (i === last) continue;
      const inner = values[at] + values[at + stride];
      const outer = i > 0 && i < last - 1 ? values[at - stride] + values[at + 2 * stride] : inner;
      finer[to + stride] = (9 * inner - outer) / 16;
    }
  }
  return finer;
}

import { clamp, norm, type Point, smoothstep } from "../river/geometry.ts";
import { widthFactor } from "../river/migration.ts";

/** A ribbon is a line with a width, ready to draw. Each point has six numbers: x, y, half width, curvature, glow, mark. */
export const RIBBON_STRIDE = 6;

/** How many points to each side curvature is measured over. */
const CURVATURE_SPAN = 3;

/** A bend with at least this mark is visibly a visitor's. */
export const VISIBLE_MARK = 0.2;

export interface RibbonPath {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  count: number;
  glow?: ArrayLike<number>;
  mark?: ArrayLike<number>;
}

export interface RibbonStyle {
  width: number;
  /** How much wider the tightest bends are than the straights, as a fraction of the width. */
  swell: number;
  /** Over how many points each end narrows to nothing. */
  taper: number;
}

/** Curvature is positive where the outside of the bend is to the left of the flow. */
export function buildRibbon(
  { x, y, count, glow, mark }: RibbonPath,
  { width, swell, taper }: RibbonStyle,
): Float32Array {
  const ribbon = new Float32Array(count * RIBBON_STRIDE);
  for (let i = 0; i < count; i++) {
    const before = Math.max(i - CURVATURE_SPAN, 0);
    const after = Math.min(i + CURVATURE_SPAN, count - 1);
    const inX = x[i] - x[before];
    const inY = y[i] - y[before];
    const outX = x[after] - x[i];
    const outY = y[after] - y[i];
    const sides = norm(inX, inY) * norm(outX, outY) * norm(inX + outX, inY + outY);
    const curvature = sides > 0 ? (2 * (inX * outY - inY * outX)) / sides : 0;
    const tip = taper > 0 ? Math.sqrt(smoothstep(0, taper, Math.min(i, count - 1 - i))) : 1;
    const at = i * RIBBON_STRIDE;
    ribbon[at] = x[i];
    ribbon[at + 1] = y[i];
    ribbon[at + 2] = (width * widthFactor(curvature * width, swell) * tip) / 2;
    ribbon[at + 3] = curvature;
    ribbon[at + 4] = glow?.[i] ?? 0;
    ribbon[at + 5] = clamp(mark?.[i] ?? 0, 0, 1);
  }
  return ribbon;
}

export function ribbonPath(points: readonly Point[], mark: number, offsetY = 0): RibbonPath {
  return {
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y + offsetY),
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

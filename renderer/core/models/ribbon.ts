import { clamp, norm, type Point, type Rectangle, smoothstep } from "../geometry/geometry.ts";
import { widthFactor } from "../river/migration.ts";
import { valueNoise } from "../geometry/noise.ts";
import { FloatPool } from "../basics/float-pool.ts";
import { colourOfTag } from "./marks.ts";

/**
 * A ribbon is a line with a width, ready to draw. Each point has eight numbers:
 * x, y, half width, curvature, neck glow, visitor's mark, bend, and surge.
 * Curvature is positive where the outside of the bend is to the left of the flow. Bend is the curvature just upstream, in
 * radians per width; the sand bar and the fast water follow it, since both lag behind the curve. Surge is the rough
 * water after a cutoff. The glow is negative where the neck is known to lie to the right. The mark is its strength, from 0 to 1, plus twice the index of its colour.
 */
export const RIBBON_STRIDE = 8;
export const HALF_WIDTH_OFFSET = 2;
const CURVATURE_OFFSET = 3;
const GLOW_OFFSET = 4;
export const MARK_OFFSET = 5;
const BEND_OFFSET = 6;
export const SURGE_OFFSET = 7;

/** How many points to each side curvature is measured over. */
const CURVATURE_SPAN = 3;
/** In widths. This is the mean lag of Beck's average over four widths upstream. */
const BEND_LAG = 1.3;
/** Soft and hard banks vary a real channel's width by about 30% each way. This times `swell` is the most that is added. */
const BANK_VARIATION = 1.15;
/** In widths. */
const BANK_PATCH_SIZE = 4.5;
/** The banks of a closing neck are drawn this much further out, so that they are seen to meet. */
const NECK_WIDENING = 0.3;

/** A fainter glow does not show which side it is on. The two sides of a neck are at least so many points apart. */
const MIN_SIDED_GLOW = 0.1;
const MIN_LOOP_POINTS = 20;

/** In half widths. A longer segment would lose the changes of width and colour along it. */
const MAX_CHORD = 5;

/** In half widths. It keeps the cut ends of a cropped ribbon out of sight. */
const CROP_MARGIN = 5;

/** A bend with at least this mark is visibly a visitor's. */
export const VISIBLE_MARK = 0.2;

export interface RibbonPath {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  count: number;
  glow?: ArrayLike<number>;
  mark?: ArrayLike<number>;
  tag?: ArrayLike<number>;
}

interface RibbonStyle {
  width: number;
  /** How much the width varies, as a fraction of it. At 0 the ribbon is even. */
  swell: number;
  /** Over how many points each end narrows to nothing. */
  taper: number;
}

function curvatureAt({ x, y, count }: RibbonPath, i: number): number {
  const before = Math.max(i - CURVATURE_SPAN, 0);
  const after = Math.min(i + CURVATURE_SPAN, count - 1);
  const inX = x[i] - x[before];
  const inY = y[i] - y[before];
  const outX = x[after] - x[i];
  const outY = y[after] - y[i];
  const sides = norm(inX, inY) * norm(outX, outY) * norm(inX + outX, inY + outY);
  return sides > 0 ? (2 * (inX * outY - inY * outX)) / sides : 0;
}

/** Its passes are separate functions so that V8 inlines their helpers. Each call left over would allocate a number. */
export function buildRibbon(path: RibbonPath, style: RibbonStyle, pool = new FloatPool()): Float32Array {
  const ribbon = pool.take(path.count * RIBBON_STRIDE);
  writePoints(ribbon, path, style);
  writeCurvature(ribbon, path, style.width);
  if (style.swell > 0) varyWidth(ribbon, style);
  return ribbon;
}

function writePoints(ribbon: Float32Array, path: RibbonPath, { width, taper }: RibbonStyle): void {
  const { x, y, count, glow, mark, tag } = path;
  for (let i = 0, at = 0; i < count; i++, at += RIBBON_STRIDE) {
    const narrowing = taper > 0 ? Math.sqrt(smoothstep(0, taper, Math.min(i, count - 1 - i))) : 1;
    ribbon[at] = x[i];
    ribbon[at + 1] = y[i];
    ribbon[at + HALF_WIDTH_OFFSET] = (width * narrowing) / 2;
    ribbon[at + GLOW_OFFSET] = glow ? glow[i] : 0;
    ribbon[at + MARK_OFFSET] = (mark ? clamp(mark[i], 0, 1) : 0) + (tag ? 2 * colourOfTag(tag[i]) : 0);
    ribbon[at + SURGE_OFFSET] = 0;
  }
}

function writeCurvature(ribbon: Float32Array, path: RibbonPath, width: number): void {
  const { x, y, count } = path;
  const bendKept = Math.exp(-norm(x[1] - x[0], y[1] - y[0]) / (BEND_LAG * width));
  let bend = 0;
  for (let i = 0, at = 0; i < count; i++, at += RIBBON_STRIDE) {
    const curvature = curvatureAt(path, i);
    bend = bendKept * bend + (1 - bendKept) * curvature * width;
    ribbon[at + CURVATURE_OFFSET] = curvature;
    ribbon[at + BEND_OFFSET] = bend;
  }
}

function varyWidth(ribbon: Float32Array, { width, swell }: RibbonStyle): void {
  const patchSize = BANK_PATCH_SIZE * width;
  for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) {
    // The variation is fixed to the land, so that a stored scar is drawn just as the live river was.
    const softness = valueNoise(ribbon[at] / patchSize, ribbon[at + 1] / patchSize, 30) - 0.5;
    ribbon[at + HALF_WIDTH_OFFSET] *=
      widthFactor(ribbon[at + CURVATURE_OFFSET] * width, swell) *
      Math.exp(2 * BANK_VARIATION * swell * softness) *
      (1 + NECK_WIDENING * ribbon[at + GLOW_OFFSET] ** 4);
  }
}

/** Makes the glow of a ribbon negative wherever the other side of the neck is to the right of the flow. */
export function markNeckSides(ribbon: Float32Array): void {
  const glowing: number[] = [];
  for (let at = RIBBON_STRIDE; at < ribbon.length; at += RIBBON_STRIDE)
    if (ribbon[at + GLOW_OFFSET] > MIN_SIDED_GLOW) glowing.push(at);
  for (const at of glowing) {
    let [nearest, leftward] = [Infinity, 0];
    for (const other of glowing) {
      const [x, y] = [ribbon[other] - ribbon[at], ribbon[other + 1] - ribbon[at + 1]];
      if (Math.abs(other - at) < MIN_LOOP_POINTS * RIBBON_STRIDE || x * x + y * y >= nearest) continue;
      nearest = x * x + y * y;
      leftward = x * (ribbon[at + 1] - ribbon[at + 1 - RIBBON_STRIDE]) - y * (ribbon[at] - ribbon[at - RIBBON_STRIDE]);
    }
    if (leftward < 0) ribbon[at + GLOW_OFFSET] *= -1;
  }
}

export function ribbonPath(points: readonly Point[], mark = 0, tag = 0): RibbonPath {
  return {
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y),
    count: points.length,
    mark: points.map(() => mark),
    tag: points.map(() => tag),
  };
}

/** The stretch from the first point that can touch a rectangle to the last. It shares the ribbon's memory. */
export function cropRibbon(ribbon: Float32Array, [left, top, right, bottom]: Rectangle): Float32Array {
  let first = Infinity;
  let last = -Infinity;
  for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) {
    const margin = CROP_MARGIN * ribbon[at + HALF_WIDTH_OFFSET];
    const x = ribbon[at];
    const y = ribbon[at + 1];
    if (x < left - margin || x > right + margin || y < top - margin || y > bottom + margin) continue;
    first = Math.min(first, at);
    last = at;
  }
  return ribbon.subarray(first, last + RIBBON_STRIDE);
}

/** Drops the points that a ribbon can do without, so that no segment strays further than `tolerance` pixels from the curve. */
export function simplify(
  ribbon: Float32Array,
  tolerance: number,
  screen: { pixelAt(x: number, y: number): number },
  pool: FloatPool,
): Float32Array {
  const kept = pool.take(ribbon.length);
  const spacing = norm(ribbon[RIBBON_STRIDE] - ribbon[0], ribbon[RIBBON_STRIDE + 1] - ribbon[1]);
  let keptLength = 0;
  let gap = Infinity;
  for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) {
    // A chord of length L strays from an arc of curvature C by L²C/8.
    const chord = gap + spacing;
    const strays =
      chord * chord * Math.abs(ribbon[at + CURVATURE_OFFSET]) >
      8 * tolerance * screen.pixelAt(ribbon[at], ribbon[at + 1]);
    if (strays || chord > MAX_CHORD * ribbon[at + HALF_WIDTH_OFFSET] || at + RIBBON_STRIDE === ribbon.length) {
      for (let i = 0; i < RIBBON_STRIDE; i++) kept[keptLength++] = ribbon[at + i];
      gap = spacing;
    } else gap = chord;
  }
  return kept.subarray(0, keptLength);
}

/** Puts a point between every two, on a spline. Each point is `stride` numbers. The one at `copiedOffset` is not blended. */
export function subdivide(values: Float32Array, stride: number, pool: FloatPool, copiedOffset = -1): Float32Array {
  const last = values.length / stride - 1;
  const finer = pool.take((2 * last + 1) * stride);
  for (let i = 0; i <= last; i++) {
    for (let at = i * stride, to = 2 * at; at < (i + 1) * stride; at++, to++) {
      finer[to] = values[at];
      if (i === last) continue;
      const inner = values[at] + values[at + stride];
      const outer = i > 0 && i < last - 1 ? values[at - stride] + values[at + 2 * stride] : inner;
      finer[to + stride] = at % stride === copiedOffset ? values[at] : (9 * inner - outer) / 16;
    }
  }
  return finer;
}

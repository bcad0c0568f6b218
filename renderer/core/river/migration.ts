import { type Channel, ScratchArray } from "./channel.ts";
import { gaussian } from "../geometry/geometry.ts";
import type { Random } from "../basics/random.ts";
import type { Tuning } from "./parameters.ts";

/**
 * Writes how far each point drifts along its normal in one step.
 * `mobility` scales the rate point by point: 0 is pinned, 1 is ordinary ground.
 */
export type MigrationLaw = (channel: Channel, mobility: Float64Array, drift: Float64Array) => void;

/** The angle from one segment to the next; positive where the normal points out of the bend. */
function turnBetween(inX: number, inY: number, outX: number, outY: number): number {
  const cross = inX * outY - inY * outX;
  const dot = inX * outX + inY * outY;
  // For gentle turns, nearly all of them, a short series equals atan2 to 5 places at a tenth of the cost.
  const tangent = cross / dot;
  const squared = tangent * tangent;
  return dot > 0 && squared < 0.05 ? tangent * (1 - squared * (1 / 3 - 0.2 * squared)) : Math.atan2(cross, dot);
}

function measureTurns(x: Float64Array, y: Float64Array, count: number, turns: Float64Array): void {
  for (let i = 1; i < count - 1; i++)
    turns[i] = turnBetween(x[i] - x[i - 1], y[i] - y[i - 1], x[i + 1] - x[i], y[i + 1] - y[i]);
  turns[0] = turns[count - 1] = 0;
}

/** At the crest of a flood the river migrates this many times faster. */
const FLOOD_SPEED_UP = 2;

export function floodedRate({ migrationRate, flood }: Tuning): number {
  return migrationRate * (1 + (FLOOD_SPEED_UP - 1) * flood);
}

/** A bend with this radius, in widths, gets half of the full widening. */
const HALF_WIDENED_RADIUS = 3;
/** Subtracted, so that widening the bends leaves the mean width about the same. */
const MEAN_WIDENING = 0.35;

/** The channel's width as a multiple of its mean width. `curvature` is in radians per width. */
export function widthFactor(curvature: number, swell: number): number {
  const tightness = HALF_WIDENED_RADIUS ** 2 * curvature * curvature;
  return 1 + swell * (tightness / (1 + tightness) - MEAN_WIDENING);
}

const LOCAL_WEIGHT = -1;
const UPSTREAM_WEIGHT = 2.5;

/** Howard and Knutson's rule: local curvature straightens the line, remembered curvature bends it. */
export function upstreamMemory(tuning: Tuning): MigrationLaw {
  const sweepScratch = new ScratchArray();
  return ({ x, y, count, spacing }, mobility, drift) => {
    const sweep = sweepScratch.take(count);
    const { swell } = tuning;
    const pointsPerWidth = tuning.width / spacing;
    const rate = (floodedRate(tuning) * tuning.width) / spacing;
    const decay = Math.exp(-spacing / tuning.memoryLength);

    // The local term is diffusion, which explodes at the default rate if stepped explicitly.
    // So it is stepped implicitly: one tridiagonal solve, swept down the river and back.
    const stiffness = (-LOCAL_WEIGHT * rate) / spacing;
    let remembered = 0;
    let swept = 0;
    let carried = 0;
    let pivot = 0;
    let divisor = 0;
    let lastTurn = 0;
    let hereX = x[1];
    let hereY = y[1];
    let inX = hereX - x[0];
    let inY = hereY - y[0];
    drift[0] = sweep[0] = 0;
    for (let i = 1; i < count; i++) {
      let turn = 0;
      if (i + 1 < count) {
        const nextX = x[i + 1];
        const nextY = y[i + 1];
        turn = turnBetween(inX, inY, nextX - hereX, nextY - hereY);
        inX = nextX - hereX;
        inY = nextY - hereY;
        hereX = nextX;
        hereY = nextY;
      }
      // The same water in a wider channel runs slower, and cuts less.
      if (swell > 0) turn /= widthFactor(turn * pointsPerWidth, swell);
      const pointMobility = mobility[i];
      remembered = decay * remembered + (1 - decay) * 0.5 * (turn + lastTurn);
      lastTurn = turn;
      const explicit = rate * pointMobility * (LOCAL_WEIGHT * turn + UPSTREAM_WEIGHT * remembered);
      const coupling = stiffness * pointMobility;
      // On even ground the divisor soon settles, which spares the slowest operation here.
      const next = 1 + coupling * (2 - swept);
      if (next !== divisor) {
        divisor = next;
        pivot = 1 / next;
      }
      sweep[i] = swept = coupling * pivot;
      drift[i] = carried = explicit * pivot + swept * carried;
    }
    for (let i = count - 2; i > 0; i--) drift[i] = carried = drift[i] + sweep[i] * carried;
  };
}

const SMOOTHING_SIGMA = 5;
const SMOOTHING_RADIUS = 12;
const SATURATION = 5;
/** Peak to peak, as a fraction of `unit`. */
const NOISE = 0.0003;
/** Curvature that persists over this many points is subtracted, or it would wind the line into spirals. */
const TREND_POINTS = 22;

const KERNEL = Float64Array.from({ length: SMOOTHING_RADIUS + 1 }, (_, i) => gaussian(i, SMOOTHING_SIGMA));
const KERNEL_SUM = KERNEL.reduce((sum, weight) => sum + 2 * weight, -KERNEL[0]);

/** Gaussian smoothing. The line is extended by point reflection about each end, so that the ends stay in place. */
function smooth(values: Float64Array, count: number, smoothed: Float64Array): void {
  const last = count - 1;
  for (let i = 0; i < count; i++) {
    let sum = KERNEL[0] * values[i];
    for (let k = 1; k <= SMOOTHING_RADIUS; k++) {
      const before = i >= k ? values[i - k] : 2 * values[0] - values[Math.min(k - i, last)];
      const after = i + k <= last ? values[i + k] : 2 * values[last] - values[Math.max(2 * last - i - k, 0)];
      sum += KERNEL[k] * (before + after);
    }
    smoothed[i] = sum / KERNEL_SUM;
  }
}

function removeLongWaves(turns: Float64Array, count: number, trend: Float64Array): void {
  const smoothingWeight = 1 / TREND_POINTS;
  let average = 0;
  for (let i = 0; i < count; i++) {
    average += smoothingWeight * (turns[i] - average);
    trend[i] = average;
  }
  for (let i = count - 1; i >= 0; i--) {
    average += smoothingWeight * (trend[i] - average);
    turns[i] -= average;
  }
}

/** Every bend deepens in proportion to its own curvature, measured on a smoothed copy of the line. */
export function localCurvature(tuning: Tuning, random: Random): MigrationLaw {
  const scratches = Array.from({ length: 3 }, () => new ScratchArray());
  return ({ x, y, count }, mobility, drift) => {
    const smoothX = scratches[0].take(count);
    const smoothY = scratches[1].take(count);
    const turns = scratches[2].take(count);
    smooth(x, count, smoothX);
    smooth(y, count, smoothY);
    measureTurns(smoothX, smoothY, count, turns);
    removeLongWaves(turns, count, smoothX);
    const rate = floodedRate(tuning);
    const noise = (NOISE * tuning.unit) / 2;
    for (let i = 0; i < count; i++) {
      const erosion = (rate * turns[i]) / (1 + SATURATION * Math.abs(turns[i]));
      drift[i] = mobility[i] * erosion + Math.min(mobility[i], 1) * random.between(-noise, noise);
    }
  };
}

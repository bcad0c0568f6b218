// The odds of a real river's future, from many runs that differ in what is not known. Lengths are in widths.
import { contours } from "d3-contour";
import { type BankFit, type Fan, FAN_CHANCE } from "#config/river-map.ts";
import { Random } from "../basics/random.ts";
import { boundsOf, expand, type Point } from "../geometry/geometry.ts";
import { valueNoise } from "../geometry/noise.ts";
import { MEAN_BANK_SHARE } from "../models/units.ts";
import { FittedGround, freeRiver, ratesOf } from "./bank-fit.ts";

const FORECAST_YEARS = [10, 30, 100];
const RUNS = 24;
/** The σ of the logarithms of each run's rate, with a fit and without, and of the ground's erodibility. */
const RATE_SPREAD = { fitted: 0.3, unfitted: 0.7 };
const GROUND_SPREAD = 0.5;
const PATCH_SIZE = 7;
/** A real bank also wanders in ways that the model has no term for: this share of its move, counted up to one width. */
const WANDER = { fitted: 1.1, unfitted: 0.6 };
const WANDER_SIZE = 5;
/** A map's own error. */
const SURVEY_ERROR = 0.06;
/** The greatest migration rate that a run takes in a step. */
const MAX_STEP = 0.08;
/** The side of the squares that runs are counted in grows with their spread, from this. */
const MIN_CELL = 0.1;
const MAX_CELLS = 2e6;

export interface Start {
  course: Point[];
  fit?: BankFit;
  /** In widths a year. It is 0 or missing unless the venue has given one. */
  rate?: number;
}

/** About normal, with a σ of 1. */
const noiseAt = (x: number, y: number, layer: number): number => 4.5 * (valueNoise(x, y, layer) - 0.5);

/** The course after each of some years. Run 0 is the best guess, and every other differs from it by chance. */
export function runAhead(start: Start, years: readonly number[], run = 0): Point[][] {
  const { course, fit } = start;
  const rate = ratesOf(start)[run > 0 ? "usual" : "cautious"];
  const river = freeRiver(course, `forecast ${run}`);
  const ground = fit && new FittedGround(fit.samples);
  const random = new Random(run, "forecast");
  const luck = Number(run > 0);
  const normal = [0, 1, 2].reduce((sum) => sum + random.between(-1, 1), 0);
  const kind = fit ? "fitted" : "unfitted";
  const ownRate = rate * Math.exp(luck * normal * RATE_SPREAD[kind]);
  river.land = {
    erodibilityAt: (x, y) =>
      (ground?.erodibilityAt(x, y) ?? 1) *
      (luck ? Math.exp(GROUND_SPREAD * (noiseAt(x / PATCH_SIZE, y / PATCH_SIZE, 100 + run) - GROUND_SPREAD / 2)) : 1),
    opensChute: () => false,
  };
  const stepsInYear = Math.ceil(ownRate / MEAN_BANK_SHARE / MAX_STEP);
  river.migrationRate = ownRate / MEAN_BANK_SHARE / stepsInYear;
  let year = 0;
  return years.map((until) => {
    for (; year < until; year++) {
      river.step(stepsInYear);
      ground?.drift(river, year, year + 1);
    }
    const wander = luck * (SURVEY_ERROR + WANDER[kind] * Math.min(1, ownRate * until));
    return river.centerline.map(([x, y]): Point => {
      const shift = (axis: number): number => wander * noiseAt(x / WANDER_SIZE, y / WANDER_SIZE, 200 + 2 * run + axis);
      return [x + shift(0), y + shift(1)];
    });
  });
}

function blur(values: Float32Array, stride: number): void {
  const before = values.slice();
  for (let i = stride; i < values.length - stride; i++)
    values[i] = (before[i - stride] + 2 * before[i] + before[i + stride]) / 4;
}

/** The outlines, each with its holes, of the least land that holds `FAN_CHANCE` of the runs' length. */
function bandOf(lines: Point[][], spread: number): Fan["areas"] {
  const points = lines.flat();
  const box = boundsOf(points);
  const cell = Math.max(
    MIN_CELL,
    Math.min(spread / 2, 0.5),
    Math.sqrt(((box[2] - box[0]) * (box[3] - box[1])) / MAX_CELLS),
  );
  const [left, top, right, bottom] = expand(box, 6 * cell);
  const [columns, rows] = [Math.ceil((right - left) / cell), Math.ceil((bottom - top) / cell)];
  const cellOf = ([x, y]: Point): number => Math.floor((y - top) / cell) * columns + Math.floor((x - left) / cell);
  const density = new Float32Array(columns * rows);
  for (const point of points) density[cellOf(point)]++;
  for (const stride of [1, columns, 1, columns, 1, columns]) blur(density, stride);
  const densities = Float32Array.from(points, (point) => density[cellOf(point)]).sort();
  const least = densities[Math.floor((1 - FAN_CHANCE) * points.length)];
  const { coordinates } = contours()
    .size([columns, rows])
    .contour(density as unknown as number[], least);
  const placed = (ring: number[][]): Point[] =>
    ring
      .filter((_, i) => i % 3 === 0 || i === ring.length - 1)
      .map(([x, y]) => [left + x * cell, top + y * cell].map((value) => Number(value.toFixed(2))) as Point);
  const isLarge = ({ length }: Point[]): boolean => length > 5;
  return coordinates
    .map((rings) => rings.map(placed))
    .filter(([outer]) => isLarge(outer))
    .map((rings) => rings.filter(isLarge));
}

/** Where the middle of the river may be, for each count of years. */
export function forecastFans(start: Start, years: readonly number[] = FORECAST_YEARS): Fan[] {
  const runs = Array.from({ length: RUNS }, (_, i) => runAhead(start, years, i + 1));
  return years.map((count, i) => ({
    years: count,
    areas: bandOf(
      runs.map((lines) => lines[i]),
      ratesOf(start).usual * count,
    ),
  }));
}

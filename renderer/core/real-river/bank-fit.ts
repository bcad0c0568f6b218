// Fits the model to how a real river has moved. All lengths are in widths, east and south. docs/model.md has the method.
import type { BankFit } from "#config/river-map.ts";
import { DEFAULTS } from "#config/settings.ts";
import { clamp, distance, gaussian, type Point } from "../geometry/geometry.ts";
import { MEMORY_LENGTH } from "../models/river-constants.ts";
import { chosenRate, MEAN_BANK_SHARE } from "../models/units.ts";
import type { Channel } from "../river/channel.ts";
import { Meander } from "../river/meander.ts";

/** Too slow a rate loses little, and too fast a one is worse than no change. So a best guess takes this share of a fitted rate. */
const CAUTION = 0.8;
/** In widths a year, for a river with no known past: a best guess, and the middle of its odds. */
const UNFITTED_RATES = { cautious: 0.005, usual: 0.016 };
/** Every earlier course up to this many years old is used, so that one poor tracing counts for little. */
const FITTED_YEARS = 5;
/** A bank that has moved further was cut off, and says nothing of its rate. */
const MAX_MOVE = 2;
/** Along the river: between samples, and the σ of the windows for a bend's erodibility and for its drift. */
const SAMPLE_SPACING = 1;
const ERODIBILITY_WINDOW = 5;
const DRIFT_WINDOW = 1;
/** A bend that the model hardly moves keeps the river's own rate. This is a share of the mean squared motion. */
const PRIOR_WEIGHT = 0.3;
const ERODIBILITY_RANGE = [0.1, 2.5] as const;
/** What the model does not explain goes on, and fades to a third in this many years. */
const DRIFT_YEARS = 4;
/** A sample holds for the ground this far around it. */
const SAMPLE_REACH = 3;

export interface SurveyedCourse {
  year: number;
  course: Point[];
}

/** The show's physics, on a line with pinned ends and no valley. Real necks last until their banks touch. */
export function freeRiver(course: Point[], seed: string): Meander {
  const shape = {
    width: 1,
    spacing: 1 / 3,
    memoryLength: MEMORY_LENGTH,
    cutoffDistance: 1,
    swell: DEFAULTS.river.swell,
  };
  return new Meander({ centerline: course, seed, ...shape });
}

/** How far a line lies to the left of a point of the channel. */
function offsetTo(line: Channel, channel: Channel, i: number): number {
  const [x, y] = channel.point(i);
  const nearest = line.closestTo(x, y);
  const [[leftX, leftY], [ownX, ownY]] = [line.normal(nearest), channel.normal(i)];
  const isAlongside = leftX * ownX + leftY * ownY > 0.3;
  return isAlongside ? (line.x[nearest] - x) * leftX + (line.y[nearest] - y) * leftY : Infinity;
}

/** How each point of a course would move to the left, for each width that an average bank moves. */
function modelMotion(course: Point[]): { channel: Channel; motion: number[] } {
  const [before, after] = [freeRiver(course, ""), freeRiver(course, "")];
  const [rate, steps] = [0.01, 10];
  Object.assign(after, { migrationRate: rate, cutoffDistance: 0 });
  after.step(steps);
  const { channel } = before;
  const motion = Array.from({ length: channel.count }, (_, i) => offsetTo(after.channel, channel, i));
  return {
    channel,
    motion: motion.map((move) => (Number.isFinite(move) ? move / (MEAN_BANK_SHARE * rate * steps) : 0)),
  };
}

/** Undefined if there is no earlier course to learn from. */
export function fitBanks(latest: SurveyedCourse, earlier: readonly SurveyedCourse[]): BankFit | undefined {
  const ageOf = ({ year }: SurveyedCourse): number => latest.year - year;
  const oldest = Math.max(FITTED_YEARS, Math.min(...earlier.map(ageOf)));
  const olds = earlier
    .filter((old) => ageOf(old) <= oldest)
    .map((old) => ({ age: ageOf(old), ...modelMotion(old.course) }));
  if (olds.length === 0) return undefined;
  const { channel, motion: motionNow } = modelMotion(latest.course);
  // Both are in widths a year. An older course counts for more, since a map's own error is less of its move.
  const moves = motionNow.map((motion, i) => {
    let [years, seen, predicted] = [0, 0, 0];
    for (const old of olds) {
      const moved = -offsetTo(old.channel, channel, i);
      if (Math.abs(moved) >= MAX_MOVE) continue;
      years += old.age;
      seen += moved;
      predicted += (old.age * (motion + old.motion[old.channel.closestTo(...channel.point(i))])) / 2;
    }
    return { seen: seen / years || 0, predicted: predicted / years || 0 };
  });
  type Term = (move: (typeof moves)[number], i: number) => number;
  const total = (term: Term): number => moves.reduce((sum, move, i) => sum + term(move, i), 0);
  const around = (middle: number, sigma: number, term: Term): number => {
    const reach = Math.ceil((3 * sigma) / channel.spacing);
    let [sum, weights] = [0, 0];
    for (let i = Math.max(0, middle - reach); i < Math.min(moves.length, middle + reach); i++) {
      const weight = gaussian((i - middle) * channel.spacing, sigma);
      [sum, weights] = [sum + weight * term(moves[i], i), weights + weight];
    }
    return sum / weights;
  };
  const agreement: Term = ({ seen, predicted }) => seen * predicted;
  const square: Term = ({ predicted }) => predicted ** 2;
  // Least squares give a low rate wherever the model fits badly, which is the safe side.
  const rate = clamp(total(agreement) / total(square) || 0, 0.001, 0.3);
  const prior = (PRIOR_WEIGHT * total(square)) / moves.length + 1e-9;
  const erodibility = moves.map((_, i) =>
    clamp(
      (around(i, ERODIBILITY_WINDOW, agreement) / rate + prior) / (around(i, ERODIBILITY_WINDOW, square) + prior),
      ...ERODIBILITY_RANGE,
    ),
  );
  const stride = Math.round(SAMPLE_SPACING / channel.spacing);
  const samples = Array.from({ length: Math.floor(channel.count / stride) }, (_, k) => {
    const i = k * stride;
    const drift = around(i, DRIFT_WINDOW, ({ seen, predicted }, j) => seen - rate * erodibility[j] * predicted);
    const values = [...channel.point(i), erodibility[i], ...channel.normal(i).map((left) => left * drift)];
    return values.map((value, column) => Number(value.toFixed(column < 3 ? 2 : 4)));
  });
  return { rate: Number(rate.toPrecision(3)), samples };
}

/** Reads a fit at any place. Its samples must be in the same terms as the places. */
export class FittedGround {
  /** The nearest sample to the middle of each square of one width. */
  readonly #nearest = new Map<number, number[]>();

  constructor(
    samples: readonly number[][],
    private readonly width = 1,
  ) {
    for (const sample of samples) {
      const [column, row] = [sample[0], sample[1]].map((value) => Math.round(value / width));
      for (let x = column - SAMPLE_REACH; x <= column + SAMPLE_REACH; x++)
        for (let y = row - SAMPLE_REACH; y <= row + SAMPLE_REACH; y++) {
          const away = ([sampleX, sampleY]: number[]): number => distance([sampleX / width, sampleY / width], [x, y]);
          const other = this.#nearest.get(1e4 * x + y);
          if (!other || away(sample) < away(other)) this.#nearest.set(1e4 * x + y, sample);
        }
    }
  }

  erodibilityAt(x: number, y: number): number | undefined {
    return this.#sampleAt(x, y)?.[2];
  }

  /** Moves a river by what the model does not explain, between two counts of years from the latest course. */
  drift({ channel }: Meander, from: number, to: number): void {
    const years = DRIFT_YEARS * (Math.exp(-from / DRIFT_YEARS) - Math.exp(-to / DRIFT_YEARS));
    const { x, y, count } = channel;
    const samples = Array.from({ length: count }, (_, i) => this.#sampleAt(x[i], y[i]));
    // Each point takes the mean of its neighbours', or the squares would leave corners in the line.
    for (let i = SAMPLE_REACH; i < count - SAMPLE_REACH; i++)
      for (let j = i - SAMPLE_REACH; j <= i + SAMPLE_REACH; j++) {
        const share = (years * (SAMPLE_REACH + 1 - Math.abs(j - i))) / (SAMPLE_REACH + 1) ** 2;
        x[i] += share * (samples[j]?.[3] ?? 0);
        y[i] += share * (samples[j]?.[4] ?? 0);
      }
  }

  #sampleAt(x: number, y: number): number[] | undefined {
    return this.#nearest.get(1e4 * Math.round(x / this.width) + Math.round(y / this.width));
  }
}

/** In widths a year: the rate of the one future that is shown, and the middle of the odds. */
export function ratesOf({ fit, rate }: { fit?: BankFit; rate?: number }): typeof UNFITTED_RATES {
  const chosen = chosenRate(rate);
  if (chosen) return { cautious: chosen, usual: chosen };
  return fit ? { cautious: CAUTION * fit.rate, usual: fit.rate } : UNFITTED_RATES;
}

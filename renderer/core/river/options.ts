import { MAX_POINTS } from "./channel.ts";
import { norm, type Point } from "../geometry/geometry.ts";
import { Random } from "../basics/random.ts";
import { checked, NOT_NEGATIVE, POSITIVE, Tuning, TUNING_NAMES, type TuningOptions } from "./parameters.ts";

const ALGORITHM_CHOICES = {
  law: ["upstream", "local"],
  cutoff: ["neck", "crossing"],
  resampling: ["spline", "linear"],
  ends: ["pinned", "open"],
} as const;

/** The algorithms that can be swapped. The first of each list is the default. */
export type AlgorithmChoices = { [Name in keyof typeof ALGORITHM_CHOICES]: (typeof ALGORITHM_CHOICES)[Name][number] };

export interface RiverOptions extends TuningOptions, Partial<AlgorithmChoices> {
  seed?: string | number;
  /** Keeps the river within a strip this wide, centred on the line between its first ends. */
  valleyWidth?: number;
}

export interface MeanderOptions extends RiverOptions {
  /** In flow order: index 0 is upstream. */
  centerline: readonly Readonly<Point>[];
}

export interface LineOptions extends RiverOptions {
  from: Readonly<Point>;
  to: Readonly<Point>;
  /** The height of the starting waves. Default `width / 2`; 0 is dead straight. */
  waviness?: number;
}

const KNOWN = [...TUNING_NAMES, ...Object.keys(ALGORITHM_CHOICES), "seed", "valleyWidth", "centerline"];

export function checkedPoint(name: string, point: unknown): Point {
  if (Array.isArray(point) && Number.isFinite(point[0]) && Number.isFinite(point[1])) return [point[0], point[1]];
  throw new RangeError(`${name} must be [x, y], two finite numbers, not ${JSON.stringify(point)}.`);
}

export function checkedChoices(options: MeanderOptions): AlgorithmChoices {
  for (const name of Object.keys(options)) {
    if (!KNOWN.includes(name)) throw new RangeError(`${name} is not an option. The options are ${KNOWN.join(", ")}.`);
  }
  if (options.valleyWidth !== undefined) checked("valleyWidth", options.valleyWidth, POSITIVE);
  const choose = <Name extends keyof AlgorithmChoices>(name: Name): AlgorithmChoices[Name] => {
    const choices: readonly string[] = ALGORITHM_CHOICES[name];
    const choice = options[name] ?? choices[0];
    if (choices.includes(choice)) return choice as AlgorithmChoices[Name];
    throw new RangeError(`${name} must be "${choices.join('" or "')}", not ${JSON.stringify(choice)}.`);
  };
  return { law: choose("law"), cutoff: choose("cutoff"), resampling: choose("resampling"), ends: choose("ends") };
}

/** Drops repeated points, which have no direction. */
export function checkedCenterline(centerline: unknown): Point[] {
  if (!Array.isArray(centerline) || centerline.length > MAX_POINTS) {
    throw new RangeError(`centerline must be a list of at most ${MAX_POINTS} [x, y] points.`);
  }
  const points = Array.from(centerline, (point, i) => checkedPoint(`centerline[${i}]`, point));
  const same = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];
  const distinct = points.filter((point, i) => i === 0 || !same(point, points[i - 1]));
  if (distinct.length < 2 || same(distinct[0], distinct[distinct.length - 1])) {
    throw new RangeError("centerline must have at least two points, and end away from where it starts.");
  }
  return distinct;
}

/** A few long sine waves at seeded phases, tapered to nothing at the ends. */
export function wavyLine({ from, to, waviness, ...options }: LineOptions): MeanderOptions {
  const [x0, y0] = checkedPoint("from", from);
  const [x1, y1] = checkedPoint("to", to);
  const { width } = new Tuning(options);
  const height = checked("waviness", waviness ?? width / 2, NOT_NEGATIVE);
  const length = norm(x1 - x0, y1 - y0);
  if (length === 0) throw new RangeError("from and to must be different points.");
  if (length / width > MAX_POINTS / 4) {
    throw new RangeError(`width ${width} is too small for a line ${length} long: it needs over ${MAX_POINTS} points.`);
  }

  const random = new Random(options.seed ?? 0, "waves");
  const waves = [11, 17, 27].map((widths) => ({
    wavenumber: (2 * Math.PI) / (widths * width * random.between(0.85, 1.15)),
    phase: random.between(0, 2 * Math.PI),
  }));
  const segments = Math.ceil((2 * length) / width);
  const centerline = Array.from({ length: segments + 1 }, (_, i): Point => {
    const t = i / segments;
    const taper = Math.min(1, (Math.min(t, 1 - t) * length) / (8 * width));
    const waveSum = waves.reduce((sum, wave) => sum + Math.sin(wave.wavenumber * t * length + wave.phase), 0);
    const offset = (height * taper * taper * (3 - 2 * taper) * waveSum) / waves.length / length;
    return [x0 * (1 - t) + x1 * t + (y1 - y0) * offset, y0 * (1 - t) + y1 * t - (x1 - x0) * offset];
  });
  return { ...options, centerline };
}

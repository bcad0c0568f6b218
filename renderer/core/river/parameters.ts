/** The numbers that shape a river. Lengths are in the centreline's unit; rates are per step. */
export interface TuningOptions {
  /** The channel's width, from which every default below is derived. Default 24. */
  width?: number;
  /** Drift per step where the radius of curvature is one width. Default `width / 4`. */
  migrationRate?: number;
  /** How far upstream curvature still pushes a point. Default `width * 1.5`. */
  memoryLength?: number;
  /** The distance between points after spline resampling. Default `width / 4`. */
  spacing?: number;
  /** How close two parts of the river come before the loop between them is cut off. Default `width * 2`. */
  cutoffDistance?: number;
  /** How many points are pinned at each end. Default 3. */
  fixedEndCount?: number;
  /** The fraction of its size that a lake loses per step. Default 0.002. */
  oxbowShrink?: number;
  /** Steps between scars, which are saved copies of the centreline. Default 0, which records none. */
  recordEvery?: number;
  /** The most scars kept. Default 60. */
  maxScars?: number;
  /** How close two parts of the river come before they glow. Default `width * 4`. */
  glowDistance?: number;
  /** The length that noise and a lake's pull are scaled to. Default `width * 100`. */
  unit?: number;
  /** The velocity per step that a young lake adds to the river near it. Default 0. */
  ghostPull?: number;
  /** 0 to 1: the fraction by which the hardest ground slows erosion. Default 0. */
  unevenGround?: number;
  /** 0 to 1: the fraction by which the bed of a silted lake slows erosion. Default 0. */
  clayPlugs?: number;
  /** 0 to 1: how strongly a lake that is still open draws the river back. Default 0. */
  recapture?: number;
  /** 0 to 1: how much wider the tightest bends are than the straights. Default 0. */
  swell?: number;
  /** 0 to 1: how high the river stands over its banks. It migrates faster, and opens chutes. Default 0. */
  flood?: number;
  /** The longest chute that a flood can open. Default `width * 10`; 0 opens none. */
  chuteLength?: number;
}

/** @internal Ground and water that are modelled outside the river. */
export interface Land {
  /** How fast a place erodes, where 1 is ordinary ground. */
  erodibilityAt(x: number, y: number): number;
  /** Whether water can cut a chute along a path. */
  opensChute(path: [x: number, y: number][]): boolean;
}

type Name = keyof TuningOptions;
type Rule = [expected: string, isValid: (value: number) => boolean];

export const POSITIVE: Rule = ["a number above 0", (value) => value > 0];
export const NOT_NEGATIVE: Rule = ["a number, 0 or more", (value) => value >= 0];
export const FINITE: Rule = ["a finite number", () => true];
export const FRACTION: Rule = ["a number from 0 to 1", (value) => value >= 0 && value <= 1];
export const WHOLE: Rule = ["a whole number, 0 or more", (value) => Number.isInteger(value) && value >= 0];

const RULES_AND_DEFAULTS: Record<Name, [rule: Rule, byDefault: (width: number) => number]> = {
  width: [POSITIVE, () => 24],
  migrationRate: [NOT_NEGATIVE, (width) => width / 4],
  memoryLength: [POSITIVE, (width) => width * 1.5],
  spacing: [POSITIVE, (width) => width / 4],
  cutoffDistance: [NOT_NEGATIVE, (width) => width * 2],
  fixedEndCount: [WHOLE, () => 3],
  oxbowShrink: [FRACTION, () => 0.002],
  recordEvery: [WHOLE, () => 0],
  maxScars: [WHOLE, () => 60],
  glowDistance: [NOT_NEGATIVE, (width) => width * 4],
  unit: [POSITIVE, (width) => width * 100],
  ghostPull: [NOT_NEGATIVE, () => 0],
  unevenGround: [FRACTION, () => 0],
  clayPlugs: [FRACTION, () => 0],
  recapture: [FRACTION, () => 0],
  swell: [FRACTION, () => 0],
  flood: [FRACTION, () => 0],
  chuteLength: [NOT_NEGATIVE, (width) => width * 10],
};
export const TUNING_NAMES = Object.keys(RULES_AND_DEFAULTS) as Name[];

export function checked(name: string, value: unknown, [expected, isValid]: Rule): number {
  if (typeof value === "number" && Number.isFinite(value) && isValid(value)) return value;
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  throw new RangeError(`${name} must be ${expected}, not ${shown}.`);
}

// oxlint-disable typescript/no-unsafe-declaration-merging -- The class's static block defines each property.
export interface Tuning extends Required<TuningOptions> {}

/** The options above as properties that are validated when set. One that was never set is derived from `width`. */
export class Tuning {
  /** @internal If there is none, the river keeps its own hard ground and clay, and any flood can open a chute. */
  land: Land | undefined;
  /** @internal Multiplies how fast a chute opens. */
  chutePace = 1;
  readonly #given: TuningOptions = {};

  constructor(options: TuningOptions) {
    for (const name of TUNING_NAMES) if (options[name] !== undefined) this[name] = options[name];
  }

  static {
    for (const name of TUNING_NAMES) {
      const [rule, byDefault] = RULES_AND_DEFAULTS[name];
      Object.defineProperty(this.prototype, name, {
        get(this: Tuning): number {
          return this.#given[name] ?? byDefault(name === "width" ? 0 : this.width);
        },
        set(this: Tuning, value: unknown): void {
          this.#given[name] = checked(name, value, rule);
        },
      });
    }
  }
}

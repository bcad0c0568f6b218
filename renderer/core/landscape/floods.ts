import { z } from "zod";
import { Random } from "../basics/random.ts";
import { count, randomStateSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { Ground } from "../ground/ground.ts";
import { Flood, floodSchema, type FloodPhase } from "../water/flood.ts";
import { MAX_RETURN_YEARS, MIN_RETURN_YEARS } from "../water/hydrograph.ts";
import type { Obstacles } from "../water/valley-flow.ts";
import type { Line } from "../ground/grid.ts";

/** The size of the flood that a button starts. */
export const BUTTON_RETURN_YEARS = 50;
/** About how long a flood lasts. The mean time from one flood to the next includes it. */
const USUAL_LENGTH = ticks(26);
/** The years run for at least this long between floods, whether they are scheduled or a visitor's. */
const MIN_CALM = ticks(12);
/** The greater it is, the more of the scheduled floods are great ones. One in eight then comes once in 50 years or less. */
const SIZE_SPREAD = 1.5;

export const floodsStateSchema = z.object({
  random: randomStateSchema.optional(),
  /** Ticks since the last flood, and those of them in which the schedule ran. */
  calmTicks: z.number().default(MIN_CALM),
  scheduledTicks: count,
  /** The next flood's wait, as a multiple of the mean. */
  wait: z.number().optional(),
  /** The size of a flood that has been called for, and starts at the next tick. */
  called: z.number().optional(),
  /** Whether a visitor has asked for one, which comes when the years have run for long enough. */
  isRequested: z.boolean().default(false),
  flood: floodSchema.optional(),
});
type FloodsState = z.output<typeof floodsStateSchema>;

/** When one river's floods come, and how large they are. */
export class Floods {
  /** The latest flood, until its ponds have gone. */
  flood: Flood | undefined;
  readonly #state: Omit<FloodsState, "random" | "flood">;
  readonly #random: Random;
  #obstacles: Obstacles | undefined;

  constructor(
    seed: string,
    private readonly ground: Ground | undefined,
    private readonly river: Line,
    { random, flood, ...state } = floodsStateSchema.parse({}),
  ) {
    this.#state = state;
    this.#random = random ? Random.restore(random) : new Random(seed, "floods");
    this.flood = flood && ground && new Flood(ground, river, flood);
  }

  /** While this is true, the years wait. */
  get underWay(): boolean {
    return this.#state.called !== undefined || this.flood?.isOver === false;
  }

  get isRequested(): boolean {
    return this.#state.isRequested;
  }

  /** Does nothing while one is under way. */
  request(): void {
    this.#state.isRequested = !this.underWay;
  }

  /** Does nothing while one is under way, or where there is no ground. */
  start(returnYears = BUTTON_RETURN_YEARS): void {
    if (!this.underWay && this.ground) this.#state.called = returnYears;
  }

  /** Call when the river has moved in the middle of a flood. */
  onRiverMoved(): void {
    this.flood?.flow.cutChannel(this.river);
    this.#obstacles = undefined;
  }

  /**
   * Advances one tick, and returns the phase that begins in it, if any. With `meanMinutes` at 0, the schedule stands
   * still. `obstacles` must be a new object whenever they have changed.
   */
  step(meanMinutes: number, obstacles: () => Obstacles, holds = false): FloodPhase | undefined {
    const state = this.#state;
    if (state.isRequested && state.calmTicks >= MIN_CALM) this.start();
    if (!this.underWay && meanMinutes > 0) this.#followSchedule(meanMinutes);
    if (state.called !== undefined) {
      this.flood = new Flood(this.ground!, this.river, { returnYears: state.called });
      Object.assign(state, { called: undefined, isRequested: false, wait: undefined, scheduledTicks: 0 });
      this.#obstacles = undefined;
    }
    state.calmTicks = this.underWay ? 0 : state.calmTicks + 1;
    if (this.underWay && this.#obstacles !== obstacles())
      this.flood!.flow.setObstacles((this.#obstacles = obstacles()));
    const phase = this.flood?.step(holds);
    if (this.flood && this.flood.faded >= 1) this.flood = undefined;
    return phase;
  }

  save(): FloodsState {
    return { ...this.#state, random: this.#random.save(), flood: this.flood?.save() };
  }

  #followSchedule(meanMinutes: number): void {
    const state = this.#state;
    const chance = (): number => 1 - this.#random.between(0, 1);
    // The mean of two exponential waits is uneven, but seldom leaves a whole river with no flood.
    state.wait ??= -Math.log(chance() * chance()) / 2;
    const meanWait = Math.max(0, ticks(60 * meanMinutes) - USUAL_LENGTH - MIN_CALM);
    if (++state.scheduledTicks < MIN_CALM + state.wait * meanWait) return;
    const years = Math.min(MIN_RETURN_YEARS / chance() ** SIZE_SPREAD, MAX_RETURN_YEARS);
    this.start(Number(years.toPrecision(1)));
  }
}

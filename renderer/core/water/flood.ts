import { z } from "zod";
import { count } from "../basics/state-schemas.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { clamp, distance, type Point, smoothstep } from "../geometry/geometry.ts";
import { CELL, type Line } from "../ground/grid.ts";
import type { Ground } from "../ground/ground.ts";
import { LOW_WATER } from "../ground/heights.ts";
import { INFLOW_HOURS, inflowAt, lowFlow, MAX_RETURN_YEARS, PEAK_HOURS, peakFlow } from "./hydrograph.ts";
import { STEP_SECONDS, ValleyFlow, valleyFlowSchema } from "./valley-flow.ts";

export const FLOOD_PHASES = ["rising", "crest", "falling", "over"] as const;
export type FloodPhase = (typeof FLOOD_PHASES)[number];

/** Hours of a flood in each second of the show. It goes faster once it is falling, since draining is slow. */
const RISING_PACE = 2.4;
const DRAINING_PACE = 5.5;
/** After the inflow has ended, the valley drains for this long for each world unit of its length. */
const DRAINING_HOURS_PER_UNIT = 0.3;
/** Then its ponds soak away and its silt is grown over, while the years run again. */
const AFTERMATH = ticks(10);
/** In metres. No pond is deeper. */
const SOAKED_DEPTH = 6;
/** In metres. Less is only wet ground. */
export const MIN_DEPTH = 0.05;
/** A chute opens where water at least this deep crosses a bend at this speed, in metres a second. */
const CHUTE_DEPTH = 0.3;
const CHUTE_SPEED = 0.35;

const progressSchema = z.object({
  /** A flood of this size comes once in so many years, on average. */
  returnYears: z.number(),
  phase: z.enum(FLOOD_PHASES).default("rising"),
  /** The ticks of the show, and the model's hours, until it was over. */
  age: count,
  hours: count,
  ticksSinceOver: count,
  /** In the middle of the valley. */
  discharge: count,
  peakDischarge: count,
});
export const floodSchema = progressSchema.extend({ flow: valleyFlowSchema, peakDepths: z.instanceof(Float32Array) });
type SavedFlood = z.output<typeof floodSchema>;

/** One flood, from its first water until its last pond has gone. */
export class Flood {
  readonly state: z.output<typeof progressSchema>;
  readonly flow: ValleyFlow;
  /** For each cell, as of the last `notePeaks`. */
  readonly peakDepths: Float32Array;

  constructor(ground: Ground, river: Line, start: { returnYears: number } | SavedFlood) {
    const saved = "flow" in start ? start : undefined;
    this.state = progressSchema.parse(start);
    this.flow = new ValleyFlow(ground, river, saved?.flow);
    this.peakDepths = saved?.peakDepths.slice() ?? new Float32Array(ground.grid.size);
  }

  get isOver(): boolean {
    return this.state.phase === "over";
  }

  /** From 0 until it is over, to 1 when no trace of it is left. */
  get faded(): number {
    return this.state.ticksSinceOver / AFTERMATH;
  }

  /** From 0 at low water, to 1 for the discharge of the greatest flood. It grows like the water's height. */
  get level(): number {
    const low = lowFlow(this.#channelWidth);
    const share = (this.state.discharge - low) / (peakFlow(MAX_RETURN_YEARS, this.#channelWidth) - low);
    return clamp(share, 0, 1) ** 0.6 * smoothstep(0.2, 0, this.faded);
  }

  /** In metres above the valley's slope, or undefined where the flood is not. */
  surfaceOf(cell: number): number | undefined {
    const soaked = SOAKED_DEPTH * this.faded ** 2.5;
    const surface = this.flow.surfaceOf(cell) - soaked;
    return this.flow.water.depth[cell] - soaked >= MIN_DEPTH && surface > LOW_WATER + 4 * MIN_DEPTH
      ? surface
      : undefined;
  }

  /** Whether the water runs fast all along a path. Its first and last points are in the river. */
  runsFastAlong(path: readonly Point[]): boolean {
    const { flow } = this;
    const [from, to] = [path[0], path[path.length - 1]];
    const direction = to.map((value, axis) => (value - from[axis]) / distance(from, to));
    const cells = path.map((point) => flow.ground.grid.cellAt(...point)).filter((cell) => !flow.isChannel(cell));
    const speeds = cells.map(
      (cell) => flow.velocityOf(cell, 0) * direction[0] + flow.velocityOf(cell, 1) * direction[1],
    );
    const isUnbroken = cells.every((cell, i) => flow.water.depth[cell] >= CHUTE_DEPTH && speeds[i] > 0);
    return isUnbroken && speeds.reduce((sum, speed) => sum + speed, 0) > CHUTE_SPEED * cells.length;
  }

  /** Advances one tick. Returns the phase that begins in it, if any. While `holds` is true, it stands still at its crest. */
  step(holds = false): FloodPhase | undefined {
    const { state, flow } = this;
    if (this.isOver) {
      state.ticksSinceOver++;
      return undefined;
    }
    if (holds && state.phase === "crest") {
      state.age++;
      return undefined;
    }
    const pace = RISING_PACE + (DRAINING_PACE - RISING_PACE) * smoothstep(0.4, 0.7, state.hours / this.#totalHours);
    const steps = Math.round((3600 * pace) / TICKS_PER_SECOND / STEP_SECONDS);
    flow.advance(inflowAt(state.hours, state.returnYears, this.#channelWidth), steps);
    state.hours += (steps * STEP_SECONDS) / 3600;
    state.discharge = flow.dischargeAt(flow.ground.grid.sections >> 1);
    state.peakDischarge = Math.max(state.peakDischarge, state.discharge);
    if (++state.age === 1) return state.phase;
    return this.#hasPhaseEnded ? (state.phase = FLOOD_PHASES[FLOOD_PHASES.indexOf(state.phase) + 1]) : undefined;
  }

  notePeaks(): void {
    const { depth } = this.flow.water;
    for (let cell = 0; cell < depth.length; cell++)
      this.peakDepths[cell] = Math.max(this.peakDepths[cell], depth[cell]);
  }

  save(): SavedFlood {
    return { ...this.state, flow: this.flow.save(), peakDepths: this.peakDepths.slice() };
  }

  get #channelWidth(): number {
    return Math.max(1, this.flow.ground.state.riverWidth);
  }

  get #totalHours(): number {
    return INFLOW_HOURS + DRAINING_HOURS_PER_UNIT * CELL * this.flow.ground.grid.sections;
  }

  get #hasPhaseEnded(): boolean {
    const { phase, hours, age, discharge, peakDischarge } = this.state;
    const isDrained = hours >= this.#totalHours;
    // Whole seconds, so that the scroll bars and dated courses, which are laid on them, stay in step.
    if (phase === "falling") return isDrained && age % TICKS_PER_SECOND === 0;
    const hasArrived = hours > PEAK_HOURS && peakDischarge > 2 * lowFlow(this.#channelWidth);
    return isDrained || (hasArrived && discharge < (phase === "rising" ? 0.995 : 0.85) * peakDischarge);
  }
}

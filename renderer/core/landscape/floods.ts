import { smoothstep } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";

// In ticks since the flood began. Real rivers rise fast and fall slowly.
const CREST_START = ticks(3);
const CREST_END = ticks(7);
const FLOOD_END = ticks(15);
/** The flood button works again after this long, so that the land is not under water all day. */
const BUTTON_INTERVAL = ticks(30);

export type FloodPhase = "rising" | "crest" | "falling" | "over";

const PHASE_STARTS = new Map<number, FloodPhase>([
  [1, "rising"],
  [CREST_START, "crest"],
  [CREST_END, "falling"],
  [FLOOD_END, "over"],
]);

/** When floods come, and how high the water is. */
export class Floods {
  ticksSinceStart = FLOOD_END;
  /** False until the first flood. */
  hasStarted = false;

  /** From 0 when there is no flood, to 1 at the crest. */
  get level(): number {
    return smoothstep(0, CREST_START, this.ticksSinceStart) * smoothstep(FLOOD_END, CREST_END, this.ticksSinceStart);
  }

  get underWay(): boolean {
    return this.ticksSinceStart < FLOOD_END;
  }

  get buttonReady(): boolean {
    return this.ticksSinceStart >= BUTTON_INTERVAL || !this.hasStarted;
  }

  /** Advances one tick, and starts a flood every so many minutes (never, if 0). Returns the phase that begins, if any. */
  step(everyMinutes: number): FloodPhase | undefined {
    if (everyMinutes > 0 && this.ticksSinceStart >= ticks(60 * everyMinutes)) this.start();
    return PHASE_STARTS.get(++this.ticksSinceStart);
  }

  start(): void {
    if (!this.underWay) this.ticksSinceStart = 0;
    this.hasStarted = true;
  }
}

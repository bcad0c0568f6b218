import { z } from "zod";
import { ticks } from "../basics/ticks.ts";
import type { FloodPhase } from "../events/events.ts";
import { smoothstep } from "../geometry/geometry.ts";

// In ticks since the flood began. Real rivers rise fast and fall slowly.
const CREST_START = ticks(3);
const CREST_END = ticks(7);
const FLOOD_END = ticks(15);
/** The flood button works again after this long, so that the land is not under water all day. */
const BUTTON_INTERVAL = ticks(30);

const PHASE_STARTS = new Map<number, FloodPhase>([
  [1, "rising"],
  [CREST_START, "crest"],
  [CREST_END, "falling"],
  [FLOOD_END, "over"],
]);

export const floodsStateSchema = z.object({
  ticksSinceStart: z.number().default(FLOOD_END),
  /** False until the first flood. */
  hasStarted: z.boolean().default(false),
});

/** When floods come, and how high the water is. */
export class Floods {
  state = floodsStateSchema.parse({});

  /** From 0 when there is no flood, to 1 at the crest. */
  get level(): number {
    return (
      smoothstep(0, CREST_START, this.state.ticksSinceStart) *
      smoothstep(FLOOD_END, CREST_END, this.state.ticksSinceStart)
    );
  }

  get underWay(): boolean {
    return this.state.ticksSinceStart < FLOOD_END;
  }

  get buttonReady(): boolean {
    return this.state.ticksSinceStart >= BUTTON_INTERVAL || !this.state.hasStarted;
  }

  /** Advances one tick, and starts a flood every so many minutes (never, if 0). Returns the phase that begins, if any. */
  step(everyMinutes: number): FloodPhase | undefined {
    if (everyMinutes > 0 && this.state.ticksSinceStart >= ticks(60 * everyMinutes)) this.start();
    return PHASE_STARTS.get(++this.state.ticksSinceStart);
  }

  start(): void {
    if (!this.underWay) this.state.ticksSinceStart = 0;
    this.state.hasStarted = true;
  }
}

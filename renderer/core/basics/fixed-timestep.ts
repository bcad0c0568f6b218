import { TICKS_PER_SECOND } from "./ticks.ts";

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer stall the river skips the lost time, instead of racing to catch up. */
const MAX_CATCH_UP_TICKS = 30;

/** Turns a running time in milliseconds into whole ticks. */
export class FixedTimestep {
  #counted = 0;

  constructor(private readonly start: number) {}

  /** How many ticks have become due since the last call. */
  takeDueTicks(now: number): number {
    const behind = Math.max(0, Math.floor((now - this.start) / TICK_MS) - this.#counted);
    this.#counted += behind;
    return Math.min(behind, MAX_CATCH_UP_TICKS);
  }

  msUntilNextTick(now: number): number {
    return this.start + (this.#counted + 1) * TICK_MS - now;
  }
}

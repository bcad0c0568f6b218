import { TICKS_PER_SECOND } from "../river/clock.ts";

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer stall the river carries on from where it was, instead of racing. */
const MOST_CATCH_UP = 30;

/** Turns a running time in milliseconds into whole ticks. */
export class Metronome {
  #counted = 0;

  constructor(private readonly start: number) {}

  /** How many ticks have fallen due since it was last asked. */
  due(now: number): number {
    const behind = Math.max(0, Math.floor((now - this.start) / TICK_MS) - this.#counted);
    this.#counted += behind;
    return Math.min(behind, MOST_CATCH_UP);
  }

  untilNext(now: number): number {
    return this.start + (this.#counted + 1) * TICK_MS - now;
  }
}

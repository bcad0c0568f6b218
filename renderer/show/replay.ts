import { ticks } from "../river/clock.ts";
import { type Past, WINDOW } from "./past.ts";

/** Ten minutes pass in about 20 s. */
export const REPLAY_SPEED = 30;
const SHORTEST = ticks(120);

/** Runs through the recent past until it catches up with the living river, which has gone on meanwhile. */
export class Replay {
  /** The tick on show. */
  moment: number | undefined;
  #requested = false;

  get running(): boolean {
    return this.moment !== undefined;
  }

  request(): void {
    this.#requested = !this.running;
  }

  stop(): void {
    this.#requested = false;
    this.moment = undefined;
  }

  /** A request waits for a `quiet` tick. With no past on offer there is no replay. Returns whether one has just begun. */
  step(tick: number, past: Past | undefined, quiet: boolean): boolean {
    if (!past) this.stop();
    if (this.moment !== undefined) {
      this.moment += REPLAY_SPEED;
      if (this.moment >= tick) this.stop();
    } else if (this.#requested && past && quiet) {
      const start = Math.max(tick - WINDOW, past.strata[0]?.tick ?? tick);
      this.#requested = false;
      if (tick - start >= SHORTEST) this.moment = start;
      return this.running;
    }
    return false;
  }
}

import { ticks } from "../river/ticks.ts";
import { FLOODPLAIN_MEMORY, type RecentHistory } from "./recent-history.ts";

/** Ten minutes pass in about 20 s. */
export const REPLAY_SPEED = 30;
const MIN_HISTORY = ticks(120);

/** Plays the recent history fast, until it catches up with the live river, which keeps moving meanwhile. */
export class Replay {
  /** Undefined when no replay is running. */
  shownTick: number | undefined;
  #requested = false;

  get running(): boolean {
    return this.shownTick !== undefined;
  }

  request(): void {
    this.#requested = !this.running;
  }

  stop(): void {
    this.#requested = false;
    this.shownTick = undefined;
  }

  /** Advances one tick. A requested replay waits until `mayStart` is true. Returns whether one has just started. */
  step(tick: number, history: RecentHistory, mayStart: boolean): boolean {
    if (this.shownTick !== undefined) {
      this.shownTick += REPLAY_SPEED;
      if (this.shownTick >= tick) this.stop();
      return false;
    }
    if (!this.#requested || !mayStart) return false;
    this.#requested = false;
    const start = Math.max(tick - FLOODPLAIN_MEMORY, history.records[0]?.tick ?? tick);
    if (tick - start >= MIN_HISTORY) this.shownTick = start;
    return this.running;
  }
}

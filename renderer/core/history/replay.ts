import { z } from "zod";
import { count } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { RecentHistory } from "./recent-history.ts";

/** A replay lasts about this long, so a longer history plays faster. */
const DURATION = ticks(40);
const MIN_SPEED = 4;
export const MIN_REPLAY_SECONDS = 30;

export const replayStateSchema = z.object({
  /** Undefined when no replay is running. */
  shownTick: z.number().optional(),
  /** Ticks of history for each tick of the show. */
  speed: count,
  requested: z.boolean().default(false),
});

/** Plays the recent history as a time-lapse, until it catches up with the live river, which keeps moving meanwhile. */
export class Replay {
  state = replayStateSchema.parse({});

  get running(): boolean {
    return this.state.shownTick !== undefined;
  }

  request(): void {
    this.state.requested = !this.running;
  }

  /** Shows the moment so many ticks before `tick`, for as long as the show stays paused. */
  hold(tick: number, ticksBack: number, history: RecentHistory): void {
    this.stop();
    this.state.speed = 0;
    const shownTick = Math.max(tick - ticksBack, history.earliestTick(tick));
    if (shownTick < tick) this.state.shownTick = shownTick;
  }

  stop(): void {
    this.state.requested = false;
    this.state.shownTick = undefined;
  }

  /** Advances one tick. A requested replay waits until `mayStart` is true. Returns whether one has just started. */
  step(tick: number, history: RecentHistory, mayStart: boolean): boolean {
    if (this.state.shownTick !== undefined) {
      this.state.shownTick += this.state.speed;
      if (this.state.shownTick >= tick || this.state.speed === 0) this.stop();
      return false;
    }
    if (!this.state.requested || !mayStart) return false;
    this.state.requested = false;
    const start = history.earliestTick(tick);
    if (tick - start < ticks(MIN_REPLAY_SECONDS)) return false;
    this.state.shownTick = start;
    // The extra 1 makes up for the live river, which moves on by a tick each time.
    this.state.speed = Math.max(MIN_SPEED, 1 + Math.round((tick - start) / DURATION));
    return true;
  }
}

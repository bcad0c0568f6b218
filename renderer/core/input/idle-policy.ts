import type { Settings } from "../../../config/settings.ts";
import type { Command } from "../commands/commands.ts";
import type { Report } from "../events/report.ts";
import { Random } from "../basics/random.ts";
import { ticks } from "../basics/ticks.ts";

const FIRST_NUDGE_DELAY = ticks(2.5);
const STARTING_NUDGE_INTERVAL = ticks(0.25);
/** Longer than the gap between one visitor's taps. */
const QUIET_AFTER_TOUCH = ticks(6);
const SMALL_NUDGE_CHANCE_PER_TICK = 0.01;
const SMALL_NUDGE_AMPLITUDE = 0.0012;
/** A replay or a new river waits until just after a cutoff, so that someone who has just arrived sees one first. */
const DELAY_AFTER_CUTOFF = ticks(3);
const MAX_WAIT_FOR_CUTOFF = ticks(60);

/**
 * What happens while nobody plays. A straight river gets a few large nudges to start its bends, and after that small
 * ones. After some minutes there is a replay, and later a new river.
 */
export class IdlePolicy {
  readonly #random: Random;
  #tick = -1;
  #riverStartTick = -1;
  #quietUntil = 0;
  #untouchedSince = 0;
  #cutoffs = 0;
  #lastCutoffTick = -Infinity;
  /** A command that is due, and is waiting for a cutoff. */
  #pending: { type: "new" | "replay"; since: number } | undefined;
  /** Where the remaining starting nudges will be, as fractions of the river's length. */
  #startingNudges: number[] = [];

  constructor(seed: string) {
    this.#random = new Random(seed, "idle");
  }

  onTouch(): void {
    this.#pending = undefined;
    this.#untouchedSince = this.#tick;
    this.#quietUntil = this.#tick + QUIET_AFTER_TOUCH;
  }

  /** Returns the commands that are due up to the report's tick. They do not depend on how often reports come. */
  advance(report: Report, { idle, show }: Settings): Command[] {
    const { tick, cutoffs } = report;
    if (cutoffs !== this.#cutoffs) this.#lastCutoffTick = tick;
    this.#cutoffs = cutoffs;
    if (report.riverStartTick !== this.#riverStartTick || tick < this.#tick) this.#onNewRiver(report);
    const commands: Command[] = [];
    while (this.#tick < tick) {
      this.#tick++;
      const untouchedFor = this.#tick - this.#untouchedSince;
      if (show.loop_minutes > 0 && untouchedFor >= ticks(60 * show.loop_minutes)) {
        this.#untouchedSince = this.#tick;
        this.#pending = { type: "new", since: this.#pending?.since ?? this.#tick };
      } else if (show.replay_minutes > 0 && untouchedFor % ticks(60 * show.replay_minutes) === 0)
        this.#pending ??= { type: "replay", since: this.#tick };
      commands.push(...this.#releasePending());
      if (idle.enabled && this.#tick >= this.#quietUntil) commands.push(...this.#nudges());
    }
    return commands;
  }

  /** The river is either new, or resumed from a checkpoint. */
  #onNewRiver({ tick, riverStartTick, awaitingFirstCutoff }: Report): void {
    this.#riverStartTick = riverStartTick;
    this.#pending = undefined;
    this.#tick = awaitingFirstCutoff ? Math.max(riverStartTick, tick - FIRST_NUDGE_DELAY) : tick;
    this.#untouchedSince = this.#tick;
    this.#quietUntil = this.#tick + FIRST_NUDGE_DELAY;
    const count = awaitingFirstCutoff ? Math.floor(this.#random.between(3, 6)) : 0;
    // One nudge in each equal part of the river, so that no part of the picture stays straight.
    this.#startingNudges = Array.from(
      { length: count },
      (_, i) => 0.03 + (0.85 * (i + this.#random.between(0.1, 0.9))) / count,
    );
  }

  #releasePending(): Command[] {
    if (!this.#pending) return [];
    const { type, since } = this.#pending;
    const justAfterCutoff = this.#tick === this.#lastCutoffTick + DELAY_AFTER_CUTOFF;
    if (!justAfterCutoff && this.#tick < since + MAX_WAIT_FOR_CUTOFF) return [];
    this.#pending = undefined;
    return [{ type }];
  }

  #nudges(): Command[] {
    const random = this.#random;
    const along = this.#startingNudges.shift();
    const isStartingNudge = along !== undefined;
    if (isStartingNudge) this.#quietUntil = this.#tick + STARTING_NUDGE_INTERVAL;
    else if (!random.chance(SMALL_NUDGE_CHANCE_PER_TICK)) return [];
    const size = isStartingNudge ? random.between(0.01, 0.03) : random.between(0, SMALL_NUDGE_AMPLITUDE);
    const amplitude = random.chance(0.5) ? size : -size;
    return [{ type: "nudge", along: along ?? random.between(0, 1), amplitude, spread: random.between(10, 30) }];
  }
}

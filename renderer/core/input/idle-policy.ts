import { z } from "zod";
import type { Settings } from "#config/settings.ts";
import { Random } from "../basics/random.ts";
import { count, lastTick, listOf, randomStateSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { Command, IdlePlan } from "../commands/commands.ts";
import type { ShowEvent } from "../events/events.ts";
import type { Report } from "../events/report.ts";
import { clamp } from "../geometry/geometry.ts";

const FIRST_NUDGE_DELAY = ticks(2.5);
const STARTING_NUDGE_INTERVAL = ticks(0.25);
/** Longer than the gap between one visitor's taps. */
const QUIET_AFTER_TOUCH = ticks(6);
const SMALL_NUDGE_CHANCE_PER_TICK = 0.01;
const SMALL_NUDGE_AMPLITUDE = 0.0012;
/** A replay or a new river waits until just after a cutoff, so that someone who has just arrived sees one first. */
const DELAY_AFTER_CUTOFF = ticks(3);
const MAX_WAIT_FOR_CUTOFF = ticks(60);

export const idleStateSchema = z.object({
  random: randomStateSchema,
  /** It has decided everything up to this tick. */
  tick: lastTick,
  riverStartTick: lastTick,
  quietUntil: count,
  untouchedSince: count,
  lastCutoff: lastTick,
  /** A command that is due, and is waiting for a cutoff. */
  pending: z.object({ type: z.enum(["new", "replay"]), since: z.number() }).optional(),
  /** Where the remaining starting nudges will be, as fractions of the river's length. */
  startingNudges: listOf(z.number()),
});
export type IdleState = z.output<typeof idleStateSchema>;

/**
 * What happens while nobody plays. A straight river gets a few large nudges to start its bends, and after that small
 * ones. Unless the show is directed, after some minutes there is a replay, and later a new river.
 */
export class IdlePolicy {
  readonly #state: Omit<IdleState, "random">;
  readonly #random: Random;
  #isDirected = false;

  static start(seed: string): IdlePolicy {
    return new IdlePolicy(idleStateSchema.parse({ random: new Random(seed, "idle").save() }));
  }

  constructor({ random, ...state }: IdleState) {
    this.#state = { ...state, startingNudges: [...state.startingNudges] };
    this.#random = Random.restore(random);
  }

  save(): IdleState {
    return { ...this.#state, startingNudges: [...this.#state.startingNudges], random: this.#random.save() };
  }

  onTouch(): void {
    const { tick } = this.#state;
    Object.assign(this.#state, { pending: undefined, untouchedSince: tick, quietUntil: tick + QUIET_AFTER_TOUCH });
  }

  /**
   * Returns the commands that have become due, and those of the next `ticksAhead`. With that much warning each reaches
   * the simulator before its tick, so the show does not depend on how often or how late reports come.
   */
  plan(report: Report, settings: Settings, ticksAhead: number): IdlePlan {
    const { tick, riverStartTick, events } = report;
    if (riverStartTick !== this.#state.riverStartTick) this.#onNewRiver(report, settings);
    this.#isDirected = report.isDirected;
    const commands = this.#advance(tick, settings, events);
    if (ticksAhead > 0) {
      const ahead = new IdlePolicy(this.save());
      ahead.#isDirected = this.#isDirected;
      commands.push(...ahead.#advance(tick + ticksAhead, settings));
    }
    return { riverStartTick, commands };
  }

  /** With no `events`, the ticks are still to come. */
  #advance(until: number, { idle, show }: Settings, events?: readonly ShowEvent[]): IdlePlan["commands"] {
    const state = this.#state;
    const commands: IdlePlan["commands"] = [];
    while (state.tick < until) {
      const tick = ++state.tick;
      for (const event of events ?? [])
        if (event.type === "cutoff" && event.tick <= tick) state.lastCutoff = event.tick;
      if (this.#isDirected) Object.assign(state, { untouchedSince: tick - 1, pending: undefined });
      const untouchedFor = tick - state.untouchedSince;
      if (show.loop_minutes > 0 && untouchedFor >= ticks(60 * show.loop_minutes)) {
        state.untouchedSince = tick;
        state.pending = { type: "new", since: state.pending?.since ?? tick };
      } else if (show.replay_minutes > 0 && untouchedFor % ticks(60 * show.replay_minutes) === 0)
        state.pending ??= { type: "replay", since: tick };
      const isOverdue = state.pending && tick >= state.pending.since + MAX_WAIT_FOR_CUTOFF;
      if (state.pending && (isOverdue || tick === state.lastCutoff + DELAY_AFTER_CUTOFF)) {
        const afterCutoff = events || isOverdue ? undefined : state.lastCutoff;
        commands.push({ tick, command: { type: state.pending.type }, afterCutoff });
        state.pending = undefined;
      }
      const nudge = idle.enabled && tick >= state.quietUntil && this.#nudge();
      if (nudge) commands.push({ tick, command: nudge });
    }
    return commands;
  }

  /** The river is new, or it is one from a scene or from an older checkpoint. */
  #onNewRiver({ tick, riverStartTick, awaitingFirstCutoff, events }: Report, settings: Settings): void {
    const state = this.#state;
    // The old river's last ticks have drawn their random numbers too.
    if (riverStartTick - state.tick < FIRST_NUDGE_DELAY) this.#advance(riverStartTick, settings, events);
    const earliest = awaitingFirstCutoff ? riverStartTick : Math.max(riverStartTick, state.tick) + 1;
    const from = clamp(earliest, tick - FIRST_NUDGE_DELAY, tick);
    const nudges = awaitingFirstCutoff ? Math.floor(this.#random.between(3, 6)) : 0;
    // One nudge in each equal part of the river, so that no part of the picture stays straight.
    state.startingNudges = Array.from(
      { length: nudges },
      (_, i) => 0.03 + (0.85 * (i + this.#random.between(0.1, 0.9))) / nudges,
    );
    Object.assign(state, {
      riverStartTick,
      pending: undefined,
      tick: from,
      untouchedSince: from,
      quietUntil: from + FIRST_NUDGE_DELAY,
    });
  }

  #nudge(): (Command & { type: "nudge" }) | undefined {
    const random = this.#random;
    const along = this.#state.startingNudges.shift();
    const isStartingNudge = along !== undefined;
    if (isStartingNudge) this.#state.quietUntil = this.#state.tick + STARTING_NUDGE_INTERVAL;
    else if (!random.chance(SMALL_NUDGE_CHANCE_PER_TICK)) return undefined;
    const size = isStartingNudge ? random.between(0.01, 0.03) : random.between(0, SMALL_NUDGE_AMPLITUDE);
    const amplitude = random.chance(0.5) ? size : -size;
    return { type: "nudge", along: along ?? random.between(0, 1), amplitude, spread: random.between(10, 30) };
  }
}

import type { Settings } from "../../config/settings.ts";
import type { Command, Report } from "../protocol.ts";
import { ticks } from "../river/clock.ts";
import { Random } from "../river/random.ts";

const SEEDING_DELAY = ticks(2.5);
/** Longer than the gap between one visitor's taps. */
const QUIET_AFTER_TOUCH = ticks(6);
const SEED_INTERVAL = ticks(0.25);
const MICRO_CHANCE = 0.01;
const MICRO_AMPLITUDE = 0.0012;
/** A replay or a fresh start keeps a newcomer from seeing a cutoff, so it comes this long after one. */
const AFTER_CUTOFF = ticks(3);
const LONGEST_HOLD = ticks(60);

/** What happens when nobody plays: a few seeds on a new river, then small nudges, now and then a replay, and in time a fresh start. */
export class IdlePolicy {
  readonly #random: Random;
  #tick = -1;
  #born = -1;
  #quietUntil = 0;
  #untouchedSince = 0;
  #cutoffs = 0;
  #lastCutoff = -Infinity;
  #held: { type: "new" | "replay"; since: number } | undefined;
  /** Where along the river the seeds still to come will fall. */
  #seeds: number[] = [];

  constructor(seed: string) {
    this.#random = new Random(seed, "idle");
  }

  touched(): void {
    this.#held = undefined;
    this.#untouchedSince = this.#tick;
    this.#quietUntil = this.#tick + QUIET_AFTER_TOUCH;
  }

  /** The commands that fall due up to a report's tick. Its nudges do not depend on how often reports come. */
  advance({ tick, born, opening, cutoffs }: Report, { idle, show }: Settings): Command[] {
    if (cutoffs !== this.#cutoffs) [this.#cutoffs, this.#lastCutoff] = [cutoffs, tick];
    if (born !== this.#born || tick < this.#tick)
      this.#meet(born, opening ? Math.max(born, tick - SEEDING_DELAY) : tick, opening);
    const commands: Command[] = [];
    while (this.#tick < tick) {
      this.#tick++;
      const untouched = this.#tick - this.#untouchedSince;
      if (show.loop_minutes > 0 && untouched >= ticks(60 * show.loop_minutes)) {
        this.#untouchedSince = this.#tick;
        this.#held = { type: "new", since: this.#held?.since ?? this.#tick };
      } else if (untouched % ticks(60 * show.replay_minutes) === 0)
        this.#held ??= { type: "replay", since: this.#tick };
      commands.push(...this.#released());
      if (idle.enabled && this.#tick >= this.#quietUntil) commands.push(...this.#nudges());
    }
    return commands;
  }

  /** Takes up a river: a new one, or one resumed part-way. */
  #meet(born: number, tick: number, opening: boolean): void {
    this.#born = born;
    this.#held = undefined;
    this.#tick = this.#untouchedSince = tick;
    this.#quietUntil = tick + SEEDING_DELAY;
    const count = opening ? Math.floor(this.#random.between(3, 6)) : 0;
    // One seed to each stretch, so that no part of the picture is left bare.
    this.#seeds = Array.from({ length: count }, (_, i) => 0.03 + (0.85 * (i + this.#random.between(0.1, 0.9))) / count);
  }

  #released(): Command[] {
    if (!this.#held) return [];
    const { type, since } = this.#held;
    if (this.#tick !== this.#lastCutoff + AFTER_CUTOFF && this.#tick < since + LONGEST_HOLD) return [];
    this.#held = undefined;
    return [{ type }];
  }

  #nudges(): Command[] {
    const random = this.#random;
    const along = this.#seeds.shift();
    if (along === undefined && !random.chance(MICRO_CHANCE)) return [];
    if (along !== undefined) this.#quietUntil = this.#tick + SEED_INTERVAL;
    const size = along === undefined ? random.between(0, MICRO_AMPLITUDE) : random.between(0.01, 0.03);
    const amplitude = random.chance(0.5) ? size : -size;
    return [{ type: "nudge", along: along ?? random.between(0, 1), amplitude, spread: random.between(10, 30) }];
  }
}

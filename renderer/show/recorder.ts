import type { Source } from "../protocol.ts";
import { ticks, TICKS_PER_SECOND } from "../river/clock.ts";
import type { Point } from "../river/geometry.ts";
import { Past, type PastState } from "./past.ts";
import type { Stratum } from "./strata.ts";

/** A river that has moved this many widths leaves a scar early, so that each scar overlaps the last. */
const FARTHEST_UNRECORDED = 0.7;
const SOONEST = ticks(0.05);

export interface RecordedCutoff {
  tick: number;
  time: number;
  at: Point;
  /** In widths. */
  length: number;
  /** Whether a visitor began the bend. */
  visitor: boolean;
}

/** What has been recorded since it was last handed over. */
export interface Pages {
  strata: Stratum[];
  cutoffs: RecordedCutoff[];
  touches: Partial<Record<Source, number>>;
}

/** A stratum that is not yet dated. */
export type Trace = Omit<Stratum, "tick" | "time">;

/** Turns the moving river into strata. */
export class Recorder {
  readonly past: Past;
  /** The time of the record, which follows the clock but never runs backwards. */
  time: number;
  #traces: Trace[] = [];
  #cutoffs: Omit<RecordedCutoff, "tick" | "time">[] = [];
  #last = { tick: -Infinity, travel: 0 };
  #pages: Pages | undefined;

  constructor(past?: PastState, time = 0) {
    this.past = new Past(past);
    this.time = time;
  }

  /** Adds a stratum to the tick that is open. */
  lay(trace: Trace): void {
    this.#traces.push(trace);
    if (trace.kind === "scar") this.#last.tick = -Infinity;
  }

  cutoff(cutoff: Omit<RecordedCutoff, "tick" | "time">): void {
    this.#cutoffs.push(cutoff);
  }

  touch(source: Source): void {
    if (this.#pages) this.#pages.touches[source] = (this.#pages.touches[source] ?? 0) + 1;
  }

  /** Closes a tick. `travel` is the river's, in widths, and `course` is asked for only if a scar is due. */
  record(tick: number, clock: number, travel: number, course: () => Trace): void {
    // Behind a clock that has jumped back, the record runs at half speed until the clock has caught up.
    const time = Math.round((this.time = Math.max(clock, this.time + 500 / TICKS_PER_SECOND)));
    const strata = this.#traces.splice(0).map((trace): Stratum => ({ ...trace, tick, time }));
    const moved = Math.abs(travel - this.#last.travel) >= FARTHEST_UNRECORDED && tick - this.#last.tick >= SOONEST;
    if (moved || tick % TICKS_PER_SECOND === 0) {
      strata.push({ ...course(), tick, time });
      this.#last = { tick, travel };
    }
    const cutoffs = this.#cutoffs.splice(0).map((cutoff) => ({ ...cutoff, tick, time }));
    this.past.add(strata);
    this.#pages?.strata.push(...strata);
    this.#pages?.cutoffs.push(...cutoffs);
  }

  /** Hands over the pages so far. None are kept until this is first called, so a show with no archive never grows. */
  turnPage(): Pages {
    const blank = (): Pages => ({ strata: [], cutoffs: [], touches: {} });
    const pages = this.#pages ?? blank();
    this.#pages = blank();
    return pages;
  }
}

import { ticks } from "../river/clock.ts";
import type { PastState } from "./past.ts";
import type { Pages } from "./recorder.ts";
import type { Checkpoint, Show } from "./show.ts";

/** With the time that a write takes, this is the most that a power cut can lose. */
const BATCH_TICKS = ticks(5);

/** Some seconds of the show, written to the archive all together or not at all. */
export interface Batch extends Pages {
  /** It covers the ticks later than `after`, up to and including `tick`. */
  after: number;
  tick: number;
  time: number;
  sinuosity: number;
  checkpoint: Checkpoint;
}

/** What a show takes up again after a restart. */
export interface Resumption {
  /** The last tick in the record. The checkpoint may be older. */
  tick: number;
  time: number;
  past: PastState;
  checkpoint?: Checkpoint;
}

/** Cuts a running show into batches. */
export class Batches {
  #after: number;

  constructor(private readonly show: Show) {
    this.#after = show.tick;
    show.recorder.turnPage();
  }

  get due(): boolean {
    return this.show.tick - this.#after >= BATCH_TICKS;
  }

  take(): Batch {
    const { show } = this;
    const { tick, sinuosity, recorder } = show;
    const after = this.#after;
    this.#after = tick;
    return { after, tick, time: Math.round(recorder.time), sinuosity, ...recorder.turnPage(), checkpoint: show.save() };
  }
}

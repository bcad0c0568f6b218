import type { PendingRecords } from "../history/recorder.ts";
import { ticks } from "../basics/ticks.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Show } from "./show.ts";

/** This, plus the time that a write takes, is the most that a power cut can lose. */
const BATCH_TICKS = ticks(5);

/** A few seconds of the show, which are written to the archive in one transaction. */
export interface Batch extends PendingRecords {
  /** The batch covers the ticks later than `after`, up to and including `tick`. */
  after: number;
  tick: number;
  time: number;
  sinuosity: number;
  /** Dropped from a batch that is still waiting to be written when a newer one arrives. */
  checkpoint?: Checkpoint;
}

/** Cuts a running show into batches. */
export class BatchCutter {
  #lastTick: number;

  constructor(private readonly show: Show) {
    this.#lastTick = show.tick;
    show.recorder.drain();
  }

  get empty(): boolean {
    return this.show.tick === this.#lastTick;
  }

  /** A pause ends a batch early, since it could last for hours. */
  get due(): boolean {
    return this.show.tick - this.#lastTick >= BATCH_TICKS || (this.show.paused && !this.empty);
  }

  take(): Batch {
    const { show } = this;
    const { tick, sinuosity, recorder } = show;
    const after = this.#lastTick;
    this.#lastTick = tick;
    return { after, tick, time: recorder.time, sinuosity, ...recorder.drain(), checkpoint: show.checkpointToResume() };
  }
}

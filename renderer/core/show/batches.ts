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

/** Cuts a running show into batches. During a pause they have no ticks, and serve to save the checkpoint. */
export class BatchCutter {
  #lastTick: number;
  #steps = 0;

  constructor(private readonly show: Show) {
    this.#lastTick = show.tick;
    show.recorder.drain();
  }

  /** Call after each step. Returns whether a batch is due. A pause ends one early. */
  step(): boolean {
    return ++this.#steps >= BATCH_TICKS || (this.show.paused && this.show.tick > this.#lastTick);
  }

  take(): Batch {
    const { tick, recorder, landscape } = this.show;
    const after = this.#lastTick;
    [this.#lastTick, this.#steps] = [tick, 0];
    return {
      after,
      tick,
      time: recorder.time,
      sinuosity: landscape.run.sinuosity,
      ...recorder.drain()!,
      checkpoint: this.show.save(),
    };
  }
}

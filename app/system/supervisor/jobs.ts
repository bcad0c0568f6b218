import type { Services } from "../services.ts";
import type { CancelTimer, Clock } from "../time/clock.ts";

/** A process or a window. `stop` must work even if it has hung. */
export interface Child {
  stop(): void;
}

/** A child that does one piece of work, and then ends. */
export interface Job<Result> extends Child {
  result: Promise<Result>;
}

/** Each part that retries has its own values. Those for restarting children are in restart-on-crash.ts. */
export interface BackOff {
  firstMs: number;
  maxMs: number;
}

/** The last part of a deadline is timed separately. See `startDeadline`. */
const LAST_PART_MS = 1000;

/**
 * After the whole machine has stalled or slept, overdue timers fire before waiting messages are read. So a deadline
 * is two timers in a row, which gives those messages time to arrive.
 */
export function startDeadline(clock: Clock, ms: number, onMissed: () => void): CancelTimer {
  let cancel = clock.after(Math.max(0, ms - LAST_PART_MS), () => (cancel = clock.after(LAST_PART_MS, onMissed)));
  return () => cancel();
}

/** The wait doubles with each failure in a row, counted from 1. */
export function backOffMs({ firstMs, maxMs }: BackOff, failures: number): number {
  return Math.min(firstMs * 2 ** (failures - 1), maxMs);
}

export class DeadlineError extends Error {}

/** Waits for a job, and stops it afterwards. Rejects with a DeadlineError if it takes too long. */
export function runJob<Result>(clock: Clock, deadlineMs: number, job: Job<Result>): Promise<Result> {
  let cancelDeadline: CancelTimer;
  const missed = new Promise<never>((_, reject) => {
    const message = `it did not finish in ${Math.round(deadlineMs / 1000)} s`;
    cancelDeadline = startDeadline(clock, deadlineMs, () => reject(new DeadlineError(message)));
  });
  return Promise.race([job.result, missed]).finally(() => {
    cancelDeadline();
    job.stop();
  });
}

export interface RetryOptions {
  /** The key under which a failure is listed. */
  key: string;
  describeFailure(error: Error): string;
  backOff: BackOff;
  attempt(): Promise<unknown>;
}

/** Repeats an attempt, with back-off, until it succeeds. Its failure is listed as a problem meanwhile. */
export class Retry {
  finished = false;
  #cancelWait: CancelTimer | undefined;

  constructor(
    private readonly services: Services,
    private readonly options: RetryOptions,
  ) {
    void this.#attempt(1);
  }

  /** Makes no further attempts, and clears the problem. */
  finish(): void {
    if (this.finished) return;
    this.finished = true;
    this.#cancelWait?.();
    this.services.problems.set(this.options.key, undefined);
  }

  async #attempt(number: number): Promise<void> {
    const { options, services } = this;
    try {
      await options.attempt();
      this.finish();
    } catch (error) {
      if (this.finished) return;
      services.problems.set(options.key, options.describeFailure(error as Error));
      this.#cancelWait = services.clock.after(backOffMs(options.backOff, number), () => void this.#attempt(number + 1));
    }
  }
}

import { EventEmitter } from "node:events";
import { describeError } from "#app/system/health/describe-error.ts";
import type { Services } from "#app/system/services.ts";
import { type BackOff, backOffMs } from "#app/system/supervisor/jobs.ts";
import { SupervisedChild } from "#app/system/supervisor/restart-on-crash.ts";
import { type CancelTimer, DAY_MS, MINUTE_MS, waitAtMost } from "#app/system/time/clock.ts";
import type { HoursChange, OpeningHours } from "#app/wall/schedule/hours.ts";
import type { Batch } from "#core/show/batches.ts";
import type { ResumeState } from "#core/show/checkpoint.ts";
import type { ArchiveApi, ArchiveProcess, StartArchiveProcess } from "./archive-api.ts";
import { WriteQueue } from "./write-queue.ts";

const CALL_DEADLINE_MS = 15_000;
const WRITE_RETRY_MS = 5000;
/** After this long, the show starts without its archive. The wait doubles each time that it was not enough. */
const RESUME_WAIT: BackOff = { firstMs: 8000, maxMs: MINUTE_MS };
const FINISH_WAIT_MS = 3000;
const SLOW_QUEUE_SECONDS = 120;
const MAX_RECOVERIES_LISTED = 3;
const RECOVERY_LISTED_MS = 3 * DAY_MS;

/** How long to allow for reading or copying a file: a second for each megabyte. */
export function readingTimeMs(bytes: number): number {
  return bytes / 1000;
}

/**
 * The main process's side of the archive. Whatever happens to the disk, it never holds up the show. It emits
 * "available" when the show has had to start without the archive, and the archive works again.
 */
export class ArchiveClient extends EventEmitter<{ available: [] }> {
  readonly queue = new WriteQueue();
  readonly #unwrittenHours: HoursChange[] = [];
  readonly #process: SupervisedChild<ArchiveProcess>;
  #writing: Promise<void> | undefined;
  #cancelRetry: CancelTimer | undefined;
  #resumesWithoutArchive = 0;
  #recoveries = 0;

  constructor(
    private readonly services: Services,
    readonly startProcess: StartArchiveProcess,
  ) {
    super();
    const { problems } = services;
    this.#process = new SupervisedChild(services, {
      name: "The archive process",
      start: (supervised) =>
        startProcess("Archive", {
          onProblem: (key, message) => problems.set(key, message),
          onRecovery: (message) =>
            problems.setTemporarily(
              RECOVERY_LISTED_MS,
              `archive recovery ${this.#recoveries++ % MAX_RECOVERIES_LISTED}`,
              message,
            ),
          onSlowWork: (bytes) => supervised.extendDeadline(readingTimeMs(bytes)),
          onExit: () => supervised.fail("crashed"),
        }),
    });
    // It gets ready while the pages load.
    this.#process.start();
  }

  append(batch: Batch): void {
    this.queue.push(batch);
    const isSlow = this.#writing !== undefined && this.queue.seconds > SLOW_QUEUE_SECONDS;
    if (isSlow)
      this.services.problems.set("archive writes", "The archive is being written very slowly. Check the disk.");
    void this.#write();
  }

  /** Call with the hours in force whenever they change, so that a report never judges the past by today's. */
  addHours(hours: OpeningHours): void {
    this.#unwrittenHours.push({ time: this.services.clock.now(), hours });
    void this.#write();
  }

  /** Writes what is waiting, and leaves all of it in the one file, which is what people copy. */
  async closeFile(): Promise<void> {
    await this.#write();
    const isWhole = this.#process.child && (await this.call((api) => api.closeFile()).catch(() => false));
    if (isWhole === false) this.services.log("The latest records are still in archive.sqlite-wal. Copy that too.");
  }

  /** Where the show left off. `skipCheckpoints` is how many of the latest checkpoints to distrust. */
  async resume(skipCheckpoints: number): Promise<ResumeState | undefined> {
    const { clock, problems } = this.services;
    const read = async (): Promise<{ state?: ResumeState }> => {
      await this.#write();
      return { state: await this.call((api) => api.resume(skipCheckpoints)) };
    };
    const waitMs = backOffMs(RESUME_WAIT, this.#resumesWithoutArchive + 1);
    const stored = await waitAtMost(clock, waitMs, read()).catch(() => undefined);
    const usable = stored && this.queue.continues(stored.state);
    this.#resumesWithoutArchive = usable ? 0 : this.#resumesWithoutArchive + 1;
    problems.set(
      "archive resume",
      !usable &&
        "The show started without its archive. It will return to the saved river when the archive can be used.",
    );
    return this.queue.addTo(usable ? stored.state : undefined, skipCheckpoints);
  }

  /** Writes what is waiting, and stops the archive process. If that process has hung, a new one gets a second try. */
  async finish(): Promise<void> {
    const { clock, log } = this.services;
    for (let tries = 0; tries < 2; tries++) {
      await waitAtMost(clock, FINISH_WAIT_MS, this.closeFile());
      this.#process.stop();
      await this.#writing;
    }
    this.#cancelRetry?.();
    if (this.queue.seconds > 0)
      log(`The last ${Math.ceil(this.queue.seconds)} s of the show could not be written to the archive.`);
  }

  call<Result>(request: (api: ArchiveApi) => Promise<Result>): Promise<Result> {
    return this.#process.call(CALL_DEADLINE_MS, ({ api }) => request(api));
  }

  /** Resolves when the queue is empty, or when a write has failed. */
  #write(): Promise<void> {
    this.#writing ??= this.#drainQueue().finally(() => (this.#writing = undefined));
    return this.#writing;
  }

  async #drainQueue(): Promise<void> {
    const { clock, problems, settings } = this.services;
    const { batches } = this.queue;
    const hoursChanges = this.#unwrittenHours;
    if (batches.length + hoursChanges.length === 0) return;
    this.#cancelRetry?.();
    try {
      while (batches.length + hoursChanges.length > 0) {
        if (hoursChanges.length > 0) {
          await this.call((api) => api.addHours(hoursChanges[0]));
          hoursChanges.shift();
          continue;
        }
        const { archive, hours } = settings.current;
        await this.call((api) => api.append(batches[0], { budgetGb: archive.budget_gb, timeZone: hours.time_zone }));
        batches.shift();
      }
      problems.set("archive writes", undefined);
      if (this.#resumesWithoutArchive > 0) this.emit("available");
    } catch (error) {
      const reason = describeError(error);
      problems.set(
        "archive writes",
        `The archive cannot be written: ${reason}. The show keeps running, and will write it when it can.`,
      );
      this.#cancelRetry = clock.after(WRITE_RETRY_MS, () => void this.#write());
    }
  }
}

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type BirpcReturn, createBirpc } from "birpc";
import { app, utilityProcess } from "electron";
import type { Palette } from "../../config/presets.ts";
import type { History } from "../../renderer/console/api.ts";
import type { Batch, Resumption } from "../../renderer/show/batches.ts";
import { Past } from "../../renderer/show/past.ts";
import type { Problems } from "../health/problems.ts";
import type { Reports, Services } from "./process.ts";

/** An hour of batches waits whole for a disk that cannot be written. Older ones are cut down to their cutoffs and counts. */
const MOST_WAITING = 720;
/** Two minutes of them. */
const STALLED = 24;
/** A show that has not heard from its archive by then starts without it. Restoring a backup can take that long. */
const LONGEST_START_MS = 8000;
const LONGEST_END_MS = 3000;
const BACKUP_EVERY_MS = 24 * 3_600_000;
const BACKUP_CHECK_MS = 600_000;

interface Worker {
  calls: BirpcReturn<Services, Reports>;
  stop(): void;
}

/** The main process's side of the archive. Whatever happens to the disk, it never holds up the show. */
export class Archivist {
  #keeper: Worker | undefined;
  readonly #waiting: Batch[] = [];
  #writing: Promise<void> | undefined;
  #backingUp = false;

  constructor(
    private readonly folder: string,
    private readonly budgetGb: () => number,
    private readonly problems: Problems,
  ) {
    setInterval(() => void this.backUpIfOlderThan(BACKUP_EVERY_MS), BACKUP_CHECK_MS);
  }

  append(batch: Batch): void {
    const waiting = this.#waiting;
    waiting.push(batch);
    // The first may be on its way to the disk. The others need no checkpoint of their own.
    if (waiting.length > 2) waiting[waiting.length - 2].checkpoint = batch.checkpoint;
    if (waiting.length > MOST_WAITING) waiting.splice(1, 2, withoutStrata(waiting[1], waiting[2]));
    const stalled = this.#writing && waiting.length > STALLED;
    this.problems.set(
      "stall",
      stalled ? "The archive is very slow to take what it is given. Check the disk." : undefined,
    );
    this.#writing ??= this.#write().finally(() => (this.#writing = undefined));
  }

  /** Where the show left off. `passedOver` counts the latest checkpoints that are not to be trusted. */
  async resume(passedOver: number): Promise<Resumption | undefined> {
    const fromDisk = async (): Promise<Resumption | undefined> => {
      await this.#writing;
      return this.#waiting.length > 0 ? undefined : this.#ask(({ resume }) => resume(passedOver));
    };
    const found = await Promise.race([fromDisk().catch(() => undefined), sleep(LONGEST_START_MS, undefined)]);
    const latest = this.#waiting.at(-1);
    if (found || !latest) return found;
    const past = new Past();
    for (const { strata } of this.#waiting) past.add(strata);
    return { tick: latest.tick, time: latest.time, past, checkpoint: passedOver > 0 ? undefined : latest.checkpoint };
  }

  /** Gives a batch that is on its way to the disk time to arrive. */
  async finish(): Promise<void> {
    await Promise.race([this.#writing, sleep(LONGEST_END_MS)]);
  }

  async #backUp(): Promise<void> {
    if (this.#backingUp) return;
    this.#backingUp = true;
    const worker = this.#fork("Backup");
    try {
      const damage = await worker.calls.backUp();
      if (damage) await this.#ask(({ replace }) => replace(damage));
      this.problems.set("backup", undefined);
    } catch (error) {
      this.problems.set("backup", `The archive could not be backed up: ${(error as Error).message}. Check the disk.`);
    } finally {
      worker.stop();
      this.#backingUp = false;
    }
  }

  history(): Promise<History> {
    return this.#ask(({ history }) => history(), false);
  }

  sketch(time: number, palette: Palette): Promise<ReturnType<Services["sketch"]>> {
    return this.#ask(({ sketch }) => sketch(time, palette), false);
  }

  async backUpIfOlderThan(ms: number): Promise<void> {
    const last = await this.#ask(({ lastBackup }) => lastBackup(), false).catch(() => Date.now());
    if (Math.abs(Date.now() - last) >= ms) await this.#backUp();
  }

  async #write(): Promise<void> {
    try {
      for (; this.#waiting.length > 0; this.#waiting.shift())
        await this.#ask(({ append }) => append(this.#waiting[0], this.budgetGb()));
    } catch {
      // Reported already. The next batch tries again.
    }
  }

  async #ask<Result>(question: (calls: Worker["calls"]) => Promise<Result>, provesHealth = true): Promise<Result> {
    try {
      const answer = await question((this.#keeper ??= this.#fork("Archive")).calls);
      if (provesHealth) this.problems.set("archive", undefined);
      return answer;
    } catch (error) {
      const reason = (error as Error).message;
      this.problems.set(
        "archive",
        `The archive in ${this.folder} cannot be written: ${reason}. The show goes on, and writing resumes when it can.`,
      );
      throw error;
    }
  }

  #fork(serviceName: string): Worker {
    const script = join(app.getAppPath(), "dist", "app", "archive.js");
    const child = utilityProcess.fork(script, [this.folder, String(this.budgetGb())], {
      serviceName,
      execArgv: ["--js-flags=--expose-gc"],
      env: { ...process.env, NODE_NO_WARNINGS: "1" },
    });
    const calls = createBirpc<Services, Reports>(
      { problem: (topic, message): void => this.problems.set(topic, message) },
      { post: (message) => child.postMessage(message), on: (receive) => child.on("message", receive), timeout: -1 },
    );
    child.once("exit", () => {
      calls.$close(new Error("its process ended"));
      if (this.#keeper?.calls === calls) this.#keeper = undefined;
    });
    return { calls, stop: (): void => void child.kill() };
  }
}

function withoutStrata(first: Batch, second: Batch): Batch {
  const touches = { ...first.touches };
  for (const source of Object.keys(second.touches) as (keyof typeof touches)[])
    touches[source] = (touches[source] ?? 0) + second.touches[source]!;
  return { ...second, after: first.after, strata: [], cutoffs: [...first.cutoffs, ...second.cutoffs], touches };
}

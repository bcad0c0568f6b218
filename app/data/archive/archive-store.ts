import { existsSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { fileStamp, setAside, setAsideFolder } from "#app/system/files/set-aside.ts";
import { describeError } from "#app/system/health/describe-error.ts";
import type { Lock } from "#app/system/health/lock.ts";
import { type Clock, DAY_MS } from "#app/system/time/clock.ts";
import type { HoursChange } from "#app/wall/schedule/hours.ts";
import { UserError } from "#config/user-error.ts";
import type { Batch } from "#core/show/batches.ts";
import type { ResumeState } from "#core/show/checkpoint.ts";
import { backupsAheadOf, backupTime, lastTickIn, listBackups } from "./backups.ts";
import { archivePath, copyArchive, fileSize, lockArchive, storedFormat } from "./files.ts";
import { isCorruption, MIGRATIONS } from "./format.ts";
import { ArchiveReader, readArchive } from "./reader.ts";
import { archiveBudgetBytes, bytesUsed, thinArchive } from "./disk-budget.ts";
import { type DamagedRow, repairRows } from "./verify.ts";
import { ArchiveWriter } from "./writer.ts";
import pLimit from "p-limit";

/** A lowered budget is met a little at a time, so that batches are not held up. */
const MAX_PARTITIONS_THINNED_AT_ONCE = 8;

/** What the store tells its owner while it works. */
export interface StoreListener {
  /** A problem that lasts until it is cleared. */
  onProblem(key: string, message: string | false): void;
  /** A fault that has been repaired, but that staff should be told of. */
  onRecovery(message: string): void;
  /** The next answer will be slow, because this many bytes must be read or copied first. */
  onSlowWork(bytes: number): void;
}

interface ArchiveSettings {
  budgetGb: number;
  timeZone: string;
}

/** Looks after one folder's archive. It opens it when it can, keeps it in budget, and restores it if it is lost or damaged. */
export class ArchiveStore {
  #lock: Lock | undefined;
  #writer: ArchiveWriter | undefined;
  /** A restore is asynchronous, and nothing else may touch the files meanwhile. */
  readonly #inTurn = pLimit(1);
  readonly #file: string;

  constructor(
    private readonly folder: string,
    private readonly clock: Pick<Clock, "now">,
    private readonly listener: StoreListener,
  ) {
    this.#file = archivePath(folder);
  }

  /** Works on a full disk too, by reading without opening the archive for writing. */
  async resume(skipCheckpoints: number): Promise<ResumeState | undefined> {
    const query = (archive: ArchiveReader): ResumeState | undefined => {
      const state = archive.resumeState(skipCheckpoints);
      if (state && !state.checkpoint && archive.row("SELECT 1 FROM checkpoints"))
        this.listener.onRecovery("The saved river could not be continued, so a new one has begun on its land.");
      return state;
    };
    try {
      return await this.use(query);
    } catch (error) {
      // A UserError means that another show has the archive, or that it must not be used as it is.
      if (error instanceof UserError || fileSize(this.#file) === 0) throw error;
      return readArchive(this.#file, query, { diskFull: true });
    }
  }

  append(batch: Batch, { budgetGb, timeZone }: ArchiveSettings): Promise<void> {
    return this.use((archive) => {
      archive.append(batch, timeZone);
      const fits = thinArchive(archive, archiveBudgetBytes(budgetGb), MAX_PARTITIONS_THINNED_AT_ONCE);
      const overBudget = `The archive has outgrown its ${budgetGb} GB, and nothing more can be thinned. Raise archive.budget_gb.`;
      this.listener.onProblem("archive budget", !fits && overBudget);
      const wentBack = archive.spans.some(
        ({ unexplained, firstTime }) => unexplained && batch.time >= firstTime && batch.time < firstTime + DAY_MS,
      );
      const message =
        "The clock is earlier than dates in the archive. Check the date and time. If they are right, nothing needs doing.";
      this.listener.onProblem("clock", wentBack && message);
    });
  }

  addHours(change: HoursChange): Promise<void> {
    return this.use((archive) => archive.addHours(change));
  }

  /** Closes the file until it is next needed. Returns whether the file alone then holds everything. */
  closeFile(): Promise<boolean> {
    return this.#inTurn(async () => {
      try {
        return this.#writer?.emptyLog() ?? true;
      } finally {
        this.#closeWriter();
      }
    });
  }

  /** When the newest backup was made (0 if there is none), whether anything has been added since, and the archive's size. */
  backupStatus(): Promise<{ lastTime: number; upToDate: boolean; bytes: number }> {
    return this.use((archive) => {
      const [newest] = listBackups(this.folder);
      const upToDate = (archive.end?.tick ?? 0) === (newest ? lastTickIn(newest) : 0);
      return { lastTime: newest ? backupTime(newest) : 0, upToDate, bytes: bytesUsed(archive) };
    });
  }

  repair(damaged: DamagedRow[]): Promise<void> {
    return this.use((archive) => {
      const backups = backupsAheadOf(this.folder, 0).map((file) => ArchiveReader.open(file));
      try {
        const replaced = repairRows(archive, damaged, backups);
        this.listener.onRecovery(
          `The archive had damaged records: ${replaced} were restored from a backup, and ${damaged.length - replaced} were removed. Check the disk.`,
        );
      } finally {
        for (const backup of backups) backup.close();
      }
    });
  }

  /** Sets a corrupt archive aside, and restores the latest good backup. */
  replace(reason: string): Promise<void> {
    return this.#inTurn(() => this.#replaceCorrupt(reason));
  }

  /** Runs `work` on the open archive. If that finds it corrupt, it is replaced and `work` runs again. */
  use<Result>(work: (archive: ArchiveWriter) => Result | Promise<Result>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      try {
        return await work(await this.#open());
      } catch (error) {
        this.#closeWriter();
        throw error;
      }
    };
    return this.#inTurn(() =>
      attempt().catch(async (error: Error) => {
        if (!isCorruption(error)) throw error;
        await this.#replaceCorrupt(error.message);
        return attempt();
      }),
    );
  }

  close(): void {
    this.#closeWriter();
    this.#lock?.close();
    this.#lock = undefined;
  }

  async #open(): Promise<ArchiveWriter> {
    // SQLite would go on writing to a file that has been deleted, and notice nothing.
    if (this.#writer && fileSize(this.#file) > 0) return this.#writer;
    this.#closeWriter();
    this.#lock ??= lockArchive(this.folder);
    if (fileSize(this.#file) === 0) await this.#restore(existsSync(this.#file) ? "was empty" : "was missing", 0);
    const writer = await this.#openWriter();
    const lastTick = writer.end?.tick ?? 0;
    if (backupsAheadOf(this.folder, lastTick).length === 0) return writer;
    this.#closeWriter();
    await this.#restore("was older than its backup", lastTick);
    return this.#openWriter();
  }

  /** An older release cannot read an upgraded archive, and an upgrade could go wrong. */
  async #copyBeforeUpgrade(): Promise<void> {
    const format = storedFormat(this.#file);
    if (format === 0 || format >= MIGRATIONS.length) return;
    // The name depends only on the archive, so that an upgrade that keeps failing makes one copy.
    const stamp = fileStamp(readArchive(this.#file, ({ end }) => end?.time ?? 0));
    const copy = archivePath(join(setAsideFolder(this.folder), `${stamp}-format-${format}`));
    if (existsSync(copy)) return;
    this.listener.onSlowWork(fileSize(this.#file));
    await copyArchive(this.#file, copy).catch((error: Error) => {
      throw isCorruption(error)
        ? error
        : new Error(`it must be copied before it is upgraded, and ${describeError(error)}`);
    });
  }

  async #openWriter(): Promise<ArchiveWriter> {
    await this.#copyBeforeUpgrade();
    // An upgrade of the format reads a whole index.
    this.listener.onSlowWork(fileSize(this.#file) / 20);
    this.#writer = ArchiveWriter.open(this.#file);
    return this.#writer;
  }

  async #replaceCorrupt(reason: string): Promise<void> {
    this.#closeWriter();
    if (await this.#restore(`was damaged (${reason})`, 0)) return;
    const keptIn = setAside(this.folder, [this.#file], this.clock.now());
    this.listener.onRecovery(
      `The archive was damaged (${reason}). It is kept in ${keptIn}. There was no good backup, so a new archive has been started. Check the disk.`,
    );
  }

  /** Replaces the archive with the newest good backup that goes past a tick. Returns whether there was one. */
  async #restore(whatHappened: string, afterTick: number): Promise<boolean> {
    const { folder, listener } = this;
    const restored = `${this.#file}.restored`;
    for (const backup of backupsAheadOf(folder, afterTick)) {
      listener.onSlowWork(fileSize(backup));
      try {
        await copyArchive(backup, restored);
      } catch (error) {
        if (!isCorruption(error)) throw error;
        listener.onRecovery(
          `The backup ${basename(backup)} was damaged. It is kept in ${setAside(folder, [backup], this.clock.now())}.`,
        );
        continue;
      }
      const keptIn = setAside(folder, [this.#file], this.clock.now());
      renameSync(restored, this.#file);
      const kept = keptIn ? ` It is kept in ${keptIn}.` : "";
      listener.onRecovery(
        `The archive ${whatHappened}.${kept} The backup ${basename(backup)} has been restored. Check the disk.`,
      );
      return true;
    }
    return false;
  }

  #closeWriter(): void {
    this.#writer?.close();
    this.#writer = undefined;
  }
}

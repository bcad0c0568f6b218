import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Batch, Resumption } from "../../renderer/show/batches.ts";
import { archiveIn, backupsIn, copyArchive, lockArchive, setAside } from "./files.ts";
import { isDamage } from "./format.ts";
import { shareOf, thin } from "./thinning.ts";
import { Writer } from "./writer.ts";

/** A lowered budget is met a little at a time, so that batches are not held up. */
const RUNS_THINNED_AT_ONCE = 8;

/** Looks after one folder's archive: opens it when it can, keeps it in budget, and replaces it if it is damaged. */
export class Keeper {
  #lock: { close(): void } | undefined;
  #writer: Writer | undefined;
  #shift = 0;

  constructor(
    private readonly folder: string,
    public budgetGb: number,
    private readonly problem: (topic: string, message: string | undefined) => void,
  ) {}

  resume(passedOver: number): Resumption | undefined {
    return this.use((archive) => {
      archive.shift = 0;
      return archive.resumption(passedOver);
    });
  }

  append(batch: Batch): void {
    this.use((archive) => {
      archive.append(batch);
      const fits = thin(archive, shareOf(this.budgetGb), RUNS_THINNED_AT_ONCE);
      const over = `The archive has outgrown its ${this.budgetGb} GB, with nothing left to thin. Raise archive.budget_gb.`;
      this.problem("budget", fits ? undefined : over);
    });
  }

  /** Sets the archive aside, and puts the latest good backup in its place. */
  replace(reason: string): void {
    this.#closeWriter();
    const shelf = setAside(this.folder);
    const backup = this.#restoreLatest();
    const outcome = backup
      ? `The backup ${backup} has taken its place`
      : "There was no good backup, so a new one has been started";
    this.problem("damage", `The archive was damaged: ${reason}. It is kept in ${shelf}. ${outcome}. Check the disk.`);
  }

  close(): void {
    this.#closeWriter();
    this.#lock?.close();
    this.#lock = undefined;
  }

  #restoreLatest(): string | undefined {
    for (const backup of backupsIn(this.folder)) {
      try {
        copyArchive(backup, archiveIn(this.folder));
        return basename(backup);
      } catch (error) {
        if (!isDamage(error)) throw error;
      }
    }
    return undefined;
  }

  #open(): Writer {
    this.#lock ??= lockArchive(this.folder);
    // A restore may have been cut short, by a full disk or a power cut.
    if (!existsSync(archiveIn(this.folder))) this.#restoreLatest();
    return Object.assign(Writer.open(archiveIn(this.folder)), { shift: this.#shift });
  }

  use<Result>(work: (archive: Writer) => Result, mayReplace = true): Result {
    try {
      return work((this.#writer ??= this.#open()));
    } catch (error) {
      this.#closeWriter();
      if (!mayReplace || !isDamage(error)) throw error;
      this.replace((error as Error).message);
      return this.use(work, false);
    }
  }

  #closeWriter(): void {
    this.#shift = this.#writer?.shift ?? this.#shift;
    this.#writer?.close();
    this.#writer = undefined;
  }
}

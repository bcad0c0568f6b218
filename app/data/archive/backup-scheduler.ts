import { describeError } from "#app/system/health/describe-error.ts";
import type { Services } from "#app/system/services.ts";
import { type BackOff, type Child, Retry, runJob } from "#app/system/supervisor/jobs.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "#app/system/time/clock.ts";
import { type ArchiveClient, readingTimeMs } from "./archive-client.ts";
import type { BackupResult } from "./backups.ts";

const CHECK_INTERVAL_MS = 10 * MINUTE_MS;
/** A show that closes is backed up at closing. This limit is for one that never does. */
const MAX_AGE_MS = DAY_MS;
const MAX_AGE_AT_CLOSING_MS = 12 * HOUR_MS;
/** Each attempt reads the whole archive, so the waits are long. */
const BACK_OFF: BackOff = { firstMs: HOUR_MS, maxMs: 12 * HOUR_MS };

/** Backs up the archive about once a day, in a process of its own. */
export class BackupScheduler {
  #backup: Retry | undefined;
  #process: Child | undefined;

  constructor(
    private readonly services: Services,
    private readonly archive: ArchiveClient,
  ) {
    services.clock.every(CHECK_INTERVAL_MS, () => this.#backUpIfOlderThan(MAX_AGE_MS));
  }

  onClosing(): void {
    this.#backUpIfOlderThan(MAX_AGE_AT_CLOSING_MS);
  }

  /** A backup that is being made is abandoned, since its reading would keep the archive from closing. */
  stop(): void {
    this.#backup?.finish();
    this.#process?.stop();
  }

  #backUpIfOlderThan(maxAgeMs: number): void {
    if (this.#backup && !this.#backup.finished) return;
    this.#backup = new Retry(this.services, {
      key: "backup",
      backOff: BACK_OFF,
      describeFailure: (error) =>
        `The archive could not be backed up: ${describeError(error)}. It will be tried again. Check the disk.`,
      attempt: async () => {
        const { lastTime, upToDate, bytes } = await this.archive.call((api) => api.backupStatus());
        // The absolute difference, since a backup made under a wrong clock may be dated in the future.
        if (!upToDate && Math.abs(this.services.clock.now() - lastTime) >= maxAgeMs) await this.#backUp(bytes);
      },
    });
  }

  async #backUp(bytes: number): Promise<void> {
    let result = await this.#runBackupProcess(bytes);
    if (result.outcome === "damaged records") {
      const { rows } = result;
      await this.archive.call((api) => api.repair(rows));
      result = await this.#runBackupProcess(bytes);
    }
    if (result.outcome === "damaged records") throw new Error("its records keep being damaged");
    if (result.outcome === "corrupt") {
      const { reason } = result;
      await this.archive.call((api) => api.replace(reason));
    } else if (result.setAside) {
      const message = `An old backup is damaged, or holds history that the archive lacks. It is kept in ${result.setAside}.`;
      this.services.problems.setTemporarily(3 * DAY_MS, "old backup", message);
    }
  }

  #runBackupProcess(bytes: number): Promise<BackupResult> {
    let onCrash: (error: Error) => void;
    const crashed = new Promise<never>((_, reject) => (onCrash = reject));
    const ignore = (): void => {};
    const child = this.archive.startProcess("Backup", {
      onProblem: ignore,
      onRecovery: ignore,
      onSlowWork: ignore,
      onExit: () => onCrash(new Error("its process crashed")),
    });
    this.#process = child;
    const result = Promise.race([child.api.makeBackup(), crashed]);
    return runJob(this.services.clock, MINUTE_MS + readingTimeMs(bytes), { result, stop: () => child.stop() });
  }
}

import { rm, statfs } from "node:fs/promises";
import { relative } from "node:path";
import { spareFiles } from "../files/spare-files.ts";
import type { Services } from "../services.ts";
import { DAY_MS } from "../time/clock.ts";

const CHECK_INTERVAL_MS = 30_000;
const LOW_MB = 500;
export const LOW_DISK_BYTES = LOW_MB * 2 ** 20;
const DELETION_LISTED_MS = 3 * DAY_MS;

const freeBytesIn = (folder: string): Promise<number> => statfs(folder).then(({ bavail, bsize }) => bavail * bsize);

/** Watches the free space in the data folder, and makes room when it runs low. A failing disk can be slow to answer. */
export class DiskSpace {
  freeMb: number | null = null;

  constructor(
    private readonly services: Services,
    private readonly folder: string,
    private readonly readFreeBytes = freeBytesIn,
  ) {
    void this.#check();
    services.clock.every(CHECK_INTERVAL_MS, () => void this.#check());
  }

  async #check(): Promise<void> {
    // A file that cannot be deleted leaves the disk low, which is listed below.
    await this.#makeRoom().catch(() => {});
    this.freeMb = await this.readFreeBytes(this.folder).then(
      (bytes) => Math.round(bytes / 2 ** 20),
      () => null,
    );
    const isLow = this.freeMb !== null && this.freeMb < LOW_MB;
    this.services.problems.set(
      "disk",
      isLow && `The disk has under ${LOW_MB} MB free. Clear some space, or lower archive.budget_gb.`,
    );
  }

  async #makeRoom(): Promise<void> {
    const deleted: string[] = [];
    for (const path of await spareFiles(this.folder)) {
      if ((await this.readFreeBytes(this.folder)) >= LOW_DISK_BYTES) return;
      await rm(path, { recursive: true, force: true });
      deleted.push(relative(this.folder, path));
      const message = `The disk was nearly full, so the show deleted ${deleted.join(", ")}.`;
      this.services.problems.setTemporarily(DELETION_LISTED_MS, "deleted files", message);
    }
  }
}

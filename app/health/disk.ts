import { statfs } from "node:fs/promises";
import type { Services } from "./services.ts";

const CHECK_INTERVAL_MS = 30_000;
const LOW_MB = 500;

/** The free space in the data folder. It is read in the background, since a failing disk can be slow to answer. */
export class DiskSpace {
  freeMb: number | null = null;

  constructor({ clock, problems }: Pick<Services, "clock" | "problems">, folder: string) {
    const check = async (): Promise<void> => {
      this.freeMb = await statfs(folder).then(
        ({ bavail, bsize }) => Math.round((bavail * bsize) / 2 ** 20),
        () => null,
      );
      const isLow = this.freeMb !== null && this.freeMb < LOW_MB;
      problems.set(
        "disk",
        isLow && `The disk has under ${LOW_MB} MB free. Clear some space, or lower archive.budget_gb.`,
      );
    };
    void check();
    clock.every(CHECK_INTERVAL_MS, () => void check());
  }
}

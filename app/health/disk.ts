import { statfs } from "node:fs/promises";
import type { Problems } from "./problems.ts";

const CHECK_MS = 30_000;
const LOW_MB = 500;

/** Free space where the show keeps its files. It is asked for in the background, since a sick disk can be slow to say. */
export class Disk {
  freeMb: number | null = null;

  constructor(folder: string, problems: Problems) {
    const check = async (): Promise<void> => {
      this.freeMb = await statfs(folder).then(
        ({ bavail, bsize }) => Math.round((bavail * bsize) / 2 ** 20),
        () => null,
      );
      problems.set(
        "disk",
        (this.freeMb ?? Infinity) < LOW_MB
          ? `The disk has under ${LOW_MB} MB free. Clear some space, or lower archive.budget_gb.`
          : undefined,
      );
    };
    void check();
    setInterval(() => void check(), CHECK_MS);
  }
}

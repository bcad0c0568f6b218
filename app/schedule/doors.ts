import { exec } from "node:child_process";
import { powerSaveBlocker } from "electron";
import type { Settings } from "../../config/settings.ts";
import type { Problems } from "../health/problems.ts";
import { isOpen } from "./hours.ts";

const LONGEST_COMMAND_MS = 60_000;

/** Opens and closes the show by its hours. */
export class Doors {
  open: boolean | undefined;
  #wakeLock: number | undefined;

  constructor(
    private readonly hours: () => Settings["hours"],
    private readonly problems: Problems,
    private readonly onChange: (open: boolean) => void,
  ) {}

  /** Call every second or so. The first call counts as a change, so a projector is put right after a power cut. */
  tend(): void {
    const open = isOpen(this.hours(), Date.now());
    if (open === this.open) return;
    this.open = open;
    if (this.#wakeLock !== undefined) powerSaveBlocker.stop(this.#wakeLock);
    this.#wakeLock = open ? powerSaveBlocker.start("prevent-display-sleep") : undefined;
    this.#run(open ? "on_open" : "on_close");
    this.onChange(open);
  }

  #run(name: "on_open" | "on_close"): void {
    const command = this.hours()[name];
    if (!command) return this.problems.set(name, undefined);
    // Neither the command nor its output is repeated: they often hold a projector's password.
    exec(command, { timeout: LONGEST_COMMAND_MS, killSignal: "SIGKILL" }, (error) => {
      const how = error?.killed ? "did not finish in a minute" : `failed with exit code ${error?.code}`;
      this.problems.set(name, error ? `The command in hours.${name} ${how}. Try it in a terminal.` : undefined);
    });
  }
}

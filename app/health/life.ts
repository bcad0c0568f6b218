import { writeFile } from "node:fs";
import { app } from "electron";
import { Allowance } from "../../renderer/show/allowance.ts";
import type { Problems } from "./problems.ts";

/** The exit code that tells the service manager to leave the show stopped. */
export const STAFF_QUIT = 75;
const BEAT_MS = 2000;
const FAULT_SHOWN_MS = 600_000;

/** The main process's own beginning and end, and its heartbeat for a service manager. */
export class Life {
  /** Resolves, with the exit code, when the show is over. */
  readonly over: Promise<number>;
  #end!: (code: number) => void;

  constructor(problems: Problems, log: (line: string) => void) {
    this.over = new Promise((resolve) => (this.#end = resolve));
    // Windows come and go with displays. Only staff or the system end the show.
    app.on("window-all-closed", () => {}).on("before-quit", () => this.#end(0));
    app.on("child-process-gone", (_, { type, reason }) => {
      if (type === "GPU" && reason !== "clean-exit") log(`The GPU process ended (${reason}).`);
    });
    const beat = process.env.THE_BEND_BEAT;
    if (beat) setInterval(() => writeFile(beat, "", () => {}), BEAT_MS);

    const faults = new Allowance(0.1, 10);
    let shown: NodeJS.Timeout | undefined;
    // Left to itself, Electron would put a dialog on the wall.
    const fault = (error: unknown): void => {
      log(`Unexpected fault: ${(error as Error)?.stack ?? String(error)}`);
      problems.set("fault", "The show met an unexpected fault and carried on. If it happens again, send us the log.");
      clearTimeout(shown);
      shown = setTimeout(() => problems.set("fault", undefined), FAULT_SHOWN_MS);
      if (!faults.take(performance.now())) this.restart();
    };
    process.on("warning", (warning) => /^(Experimental|Deprecation)/.test(warning.name) || log(String(warning)));
    process.on("uncaughtException", fault).on("unhandledRejection", fault);
  }

  quit(): void {
    this.#end(process.env.THE_BEND_BEAT ? STAFF_QUIT : 0);
  }

  restart(): void {
    if (!process.env.THE_BEND_SUPERVISED) app.relaunch();
    this.#end(1);
  }
}

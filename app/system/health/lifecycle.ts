import { writeFile } from "node:fs";
import { app } from "electron";
import { TokenBucket } from "../../../renderer/core/basics/token-bucket.ts";
import { SYSTEMD_STAY_STOPPED_CODE } from "../autostart/service-managers.ts";
import { MINUTE_MS } from "../time/clock.ts";
import type { Services } from "./services.ts";

const WATCHDOG_INTERVAL_MS = 2000;
const ERROR_LISTED_MS = 10 * MINUTE_MS;

/** How the main process ends or restarts, and what it does about unexpected errors. */
export class Lifecycle {
  /** Resolves with the exit code when the show should end. */
  readonly ended: Promise<number>;
  #end!: (exitCode: number) => void;

  constructor({ clock, problems, log }: Services) {
    this.ended = new Promise((resolve) => (this.#end = resolve));
    // Windows open and close with displays, so having none must not end the show.
    app.on("window-all-closed", () => {});
    app.on("before-quit", (event) => {
      // The show exits by itself, once its last records are in the archive.
      event.preventDefault();
      this.#end(0);
    });
    app.on("child-process-gone", (_, { type, reason }) => {
      if (type === "GPU" && reason !== "clean-exit") log(`The GPU process ended (${reason}).`);
    });
    // app/system/autostart/supervise.sh sets this, and passes each write on to systemd's watchdog.
    const watchdogFile = process.env.THE_BEND_BEAT;
    if (watchdogFile) clock.every(WATCHDOG_INTERVAL_MS, () => writeFile(watchdogFile, "", () => {}));

    const errorsTolerated = new TokenBucket({ perSecond: 0.1, burst: 10 });
    const onError = (error: unknown): void => {
      log(`Unexpected error: ${(error as Error)?.stack ?? String(error)}`);
      const message =
        "The show had an unexpected error, and kept running. If it happens again, report it with the log.";
      problems.setTemporarily(ERROR_LISTED_MS, "unexpected error", message);
      if (!errorsTolerated.take(clock.elapsed())) this.restart();
    };
    // Without these handlers, Electron would show a dialog on the wall.
    process.on("uncaughtException", onError).on("unhandledRejection", onError);
    process.on("warning", (warning) => /^(Experimental|Deprecation)/.test(warning.name) || log(String(warning)));
  }

  /** Ends the show so that a service manager leaves it stopped. */
  quit(): void {
    this.#end(process.env.THE_BEND_BEAT ? SYSTEMD_STAY_STOPPED_CODE : 0);
  }

  restart(): void {
    if (!process.env.THE_BEND_SUPERVISED) app.relaunch();
    this.#end(1);
  }
}

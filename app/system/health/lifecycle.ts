import { writeFile } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { app } from "electron";
import { DIST_FOLDER } from "#app/wall/pages/serve-pages.ts";
import { TokenBucket } from "#core/basics/token-bucket.ts";
import { SYSTEMD_STAY_STOPPED_CODE } from "../autostart/service-managers.ts";
import type { Services } from "../services.ts";
import { type Clock, MINUTE_MS } from "../time/clock.ts";
import type { WatchdogData } from "./watchdog-worker.ts";

const WATCHDOG_INTERVAL_MS = 2000;
const ERROR_LISTED_MS = 10 * MINUTE_MS;

/** How the main process ends or restarts, and what it does about unexpected errors. */
export class Lifecycle {
  /** Resolves with the exit code when the show should end. */
  readonly ended: Promise<number>;
  #end!: (exitCode: number) => void;

  constructor({ clock, problems, log }: Omit<Services, "settings">) {
    this.ended = new Promise((resolve) => (this.#end = resolve));
    // Windows open and close with displays, so having none must not end the show.
    app.on("window-all-closed", () => {});
    app.on("before-quit", (event) => {
      // The show exits by itself, once its last records are in the archive.
      event.preventDefault();
      this.#end(0);
    });
    // write-file-atomic listens for these while it writes. With no other listener, that would undo Electron's own.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => this.#end(0));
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

const PULSE_INTERVAL_MS = 1000;

/** Starts watchdog-worker.ts, which restarts the show if the main thread hangs. This works on every system. */
export function watchMainThread(clock: Clock, logFile: string): void {
  const pulses = new Int32Array(new SharedArrayBuffer(4));
  clock.every(PULSE_INTERVAL_MS, () => Atomics.add(pulses, 0, 1));
  // Under a service manager, ending the process is enough.
  const restartCommand = process.env.THE_BEND_SUPERVISED ? undefined : [process.execPath, ...process.argv.slice(1)];
  const workerData: WatchdogData = { pulses, logFile, restartCommand };
  new Worker(join(DIST_FOLDER, "app", "watchdog.js"), { workerData }).unref();
}

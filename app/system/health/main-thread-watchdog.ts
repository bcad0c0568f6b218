import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { DIST_FOLDER } from "../../wall/pages/serve-pages.ts";
import type { Clock } from "../time/clock.ts";
import type { WatchdogData } from "./watchdog-worker.ts";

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

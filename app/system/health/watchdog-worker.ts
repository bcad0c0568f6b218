// A thread of the main process, which keeps running when the main thread has hung.

import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { workerData } from "node:worker_threads";

export interface WatchdogData {
  /** The main thread adds 1 to this every second. */
  pulses: Int32Array;
  logFile: string;
  restartCommand: string[] | undefined;
}

const MAX_SILENT_SECONDS = 30;

const { pulses, logFile, restartCommand } = workerData as WatchdogData;
// Seconds are counted one at a time, so that a machine that was asleep does not look hung.
for (let silentSeconds = 0; silentSeconds < MAX_SILENT_SECONDS;) {
  const before = Atomics.load(pulses, 0);
  Atomics.wait(pulses, 0, before, 1000);
  silentSeconds = Atomics.load(pulses, 0) === before ? silentSeconds + 1 : 0;
}
try {
  if (restartCommand) spawn(restartCommand[0], restartCommand.slice(1), { detached: true, stdio: "ignore" });
  appendFileSync(logFile, `The main process hung for ${MAX_SILENT_SECONDS} s, and is being restarted.\n`);
} finally {
  process.kill(process.pid, "SIGKILL");
}

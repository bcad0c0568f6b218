import { app } from "electron";
import type { Services } from "../services.ts";
import { MINUTE_MS } from "../time/clock.ts";

const CHECK_INTERVAL_MS = 2000;
/** A limit that is set too low must not restart the show over and over. */
const MIN_RESTART_INTERVAL_MS = 5 * MINUTE_MS;

/** Kills any process that grows past `health.memory_mb`. Its supervisor then starts another, as after a crash. */
export function watchMemory({ clock, log, settings }: Services, restartMainProcess: () => void): void {
  let lastRestartAt = -Infinity;
  clock.every(CHECK_INTERVAL_MS, () => {
    const limitKb = 1024 * settings.current.health.memory_mb;
    const tooLarge = app.getAppMetrics().find(({ memory }) => memory.workingSetSize > limitKb);
    if (!tooLarge) return;
    const isMainProcess = tooLarge.pid === process.pid;
    // The main process does not remember its last restart, but it happened when it started.
    const waitFrom = isMainProcess ? Math.max(0, lastRestartAt) : lastRestartAt;
    if (clock.elapsed() - waitFrom < MIN_RESTART_INTERVAL_MS) return;
    lastRestartAt = clock.elapsed();
    log(`The ${tooLarge.name ?? tooLarge.type} process uses more than health.memory_mb, and is being restarted.`);
    if (isMainProcess) restartMainProcess();
    else process.kill(tooLarge.pid, "SIGKILL");
  });
}

/** Resident memory, summed over all of the app's processes. */
export function totalMemoryMb(): number {
  return Math.round(app.getAppMetrics().reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024);
}

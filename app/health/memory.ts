import { app } from "electron";

const CHECK_MS = 2000;
/** A ceiling set too low must not restart the show over and over. */
const RESPITE_MS = 300_000;

/** Ends any process that grows past the ceiling. Whatever owns it then starts another, as after a crash. */
export function watchMemory(ceilingMb: () => number, log: (line: string) => void, restart: () => void): void {
  let last = -Infinity;
  setInterval(() => {
    const swollen = app.getAppMetrics().find(({ memory }) => memory.workingSetSize / 1024 > ceilingMb());
    if (
      !swollen ||
      performance.now() - last < RESPITE_MS ||
      (swollen.pid === process.pid && process.uptime() < RESPITE_MS / 1000)
    )
      return;
    last = performance.now();
    log(`The ${swollen.name ?? swollen.type} process is past health.memory_mb, and is being restarted.`);
    if (swollen.pid === process.pid) restart();
    else process.kill(swollen.pid, "SIGKILL");
  }, CHECK_MS);
}

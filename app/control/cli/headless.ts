import { spawnSync } from "node:child_process";
import { app } from "electron";
import { allowAnyRenderer } from "#app/wall/displays/chromium-switches.ts";
import { withHeadlessProfile } from "./no-display.ts";

/**
 * Wraps a command so that it runs with no display. The installed app has no launcher script, so it restarts itself
 * with the right switches.
 */
export function headless<Args extends unknown[]>(
  command: (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    if (process.env.THE_BEND_SCRATCH) {
      app.setPath("userData", process.env.THE_BEND_SCRATCH);
      allowAnyRenderer();
      // On a busy machine with no GPU, one tile of a print can take longer than Chromium would wait.
      app.commandLine.appendSwitch("disable-gpu-watchdog");
      return command(...args);
    }
    const { status } = await withHeadlessProfile((switches, env) =>
      spawnSync(process.execPath, [...switches, ...process.argv.slice(1)], { stdio: "inherit", env }),
    );
    // Electron's `process.exit` takes no notice of `process.exitCode`.
    process.exit(status ?? 1);
  };
}

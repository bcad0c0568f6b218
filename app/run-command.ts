// Runs the command that Electron was started with.

import { spawnSync } from "node:child_process";
import { app } from "electron";
import { allowAnyRenderer } from "#app/wall/displays/chromium-switches.ts";
import { fromElectronArguments } from "./control/cli/electron-arguments.ts";
import { withHeadlessProfile } from "./control/cli/no-display.ts";
import { type CommandHandlers, runCommandLine } from "./control/cli/program.ts";
import { runShow } from "./start/run-show.ts";
import { SYSTEM_CLOCK } from "./system/time/clock.ts";
import { servePages } from "./wall/pages/serve-pages.ts";

const clock = SYSTEM_CLOCK;

// The other commands are loaded only when they are used, so that the show starts sooner.
const handlers: CommandHandlers = {
  show: (options) => runShow(options, clock),
  check: headless(async (options) => (await import("./control/cli/check.ts")).check(options)),
  river: headless(async (file, options) => (await import("./control/cli/river.ts")).river(file, options)),
  autostart: headless(async (state, options) => (await import("./control/cli/autostart.ts")).autostart(state, options)),
  simulate: headless(async (options) =>
    options.dataDir === undefined
      ? (await import("./control/cli/simulate.ts")).simulate(options, clock)
      : (await import("./control/cli/simulate-into-archive.ts")).simulateIntoArchive(options, clock),
  ),
  export: headless(async (options) =>
    options.programme === undefined
      ? (await import("./control/cli/export.ts")).exportArchive(options, clock)
      : (await import("./control/cli/export-programme.ts")).exportProgramme(options, clock),
  ),
  archive: headless(async (action, options, file) =>
    (await import("./control/cli/archive.ts")).ARCHIVE_COMMANDS[action](options, file, clock),
  ),
};

// Node would tell every user that its SQLite is experimental. A running show logs the warnings that matter.
process.removeAllListeners("warning");
servePages();
// This is not awaited, because Electron does not become ready until this module has finished loading.
runCommandLine(fromElectronArguments(process.argv, !process.defaultApp), handlers).then(
  () => app.exit(Number(process.exitCode ?? 0)),
  (error: unknown) => {
    console.error(error);
    app.exit(1);
  },
);

/**
 * Wraps a command so that it runs with no display. The installed app has no launcher script, so it restarts itself
 * with the right switches.
 */
function headless<Args extends unknown[]>(command: (...args: Args) => Promise<void>): (...args: Args) => Promise<void> {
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

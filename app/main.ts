// The entry point of Electron's main process.

import { app } from "electron";
import { fromElectronArguments } from "./cli/electron-arguments.ts";
import { headless } from "./cli/headless.ts";
import { type CommandHandlers, runCommandLine } from "./cli/program.ts";
import { restartWithoutMesaThreads } from "./displays/mesa-threads.ts";
import { servePages } from "./pages/serve-pages.ts";
import { runShow } from "./run-show.ts";
import { SYSTEM_CLOCK } from "./time/clock.ts";

const clock = SYSTEM_CLOCK;

// The other commands are loaded only when they are used, so that the show starts sooner.
const handlers: CommandHandlers = {
  show(options) {
    restartWithoutMesaThreads();
    return runShow(options, clock);
  },
  check: headless(async (options) => (await import("./cli/check.ts")).check(options)),
  river: headless(async (file, options) => (await import("./cli/river.ts")).river(file, options)),
  autostart: headless(async (state, options) => (await import("./cli/autostart.ts")).autostart(state, options)),
  simulate: headless(async (options) =>
    options.dataDir === undefined
      ? (await import("./cli/simulate.ts")).simulate(options, clock)
      : (await import("./cli/simulate-into-archive.ts")).simulateIntoArchive(options, clock),
  ),
  export: headless(async (options) => (await import("./cli/export.ts")).exportArchive(options, clock)),
  archive: headless(async (action, options, file) =>
    (await import("./cli/archive.ts")).ARCHIVE_COMMANDS[action](options, file, clock),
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

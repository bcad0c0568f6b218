// The entry point of Electron's main process.

import { app } from "electron";
import { fromElectronArguments } from "./control/cli/electron-arguments.ts";
import { headless } from "./control/cli/headless.ts";
import { type CommandHandlers, runCommandLine } from "./control/cli/program.ts";
import { restartWithoutMesaThreads } from "./wall/displays/mesa-threads.ts";
import { servePages } from "./wall/pages/serve-pages.ts";
import { runShow } from "./start/run-show.ts";
import { SYSTEM_CLOCK } from "./system/time/clock.ts";

const clock = SYSTEM_CLOCK;

// The other commands are loaded only when they are used, so that the show starts sooner.
const handlers: CommandHandlers = {
  show(options) {
    restartWithoutMesaThreads();
    return runShow(options, clock);
  },
  check: headless(async (options) => (await import("./control/cli/check.ts")).check(options)),
  river: headless(async (file, options) => (await import("./control/cli/river.ts")).river(file, options)),
  autostart: headless(async (state, options) => (await import("./control/cli/autostart.ts")).autostart(state, options)),
  simulate: headless(async (options) =>
    options.dataDir === undefined
      ? (await import("./control/cli/simulate.ts")).simulate(options, clock)
      : (await import("./control/cli/simulate-into-archive.ts")).simulateIntoArchive(options, clock),
  ),
  export: headless(async (options) => (await import("./control/cli/export.ts")).exportArchive(options, clock)),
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

import { app } from "electron";
import { ARCHIVE_COMMANDS } from "./cli/archive.ts";
import { autostart } from "./cli/autostart.ts";
import { exportArchive } from "./cli/export.ts";
import { fillArchive } from "./cli/fill.ts";
import { headless } from "./cli/headless.ts";
import { type Host, run } from "./cli/program.ts";
import { simulate } from "./cli/simulate.ts";
import { servePages } from "./displays/pages.ts";
import { runShow } from "./show.ts";

/** Switches meant for Chromium or Node, which arrive on the same command line as ours. */
const ELECTRONS_OWN =
  /^--(no-sandbox|inspect|remote-debugging|ozone|use-(angle|gl)|enable-|disable-|ignore-gpu|force-device|log-level)/;

const args = process.argv.filter((arg) => !ELECTRONS_OWN.test(arg)).slice(process.defaultApp ? 2 : 1);

const host: Host = {
  show: runShow,
  autostart: headless(autostart),
  simulate: headless((options) => (options.dataDir === undefined ? simulate : fillArchive)(options)),
  export: headless(exportArchive),
  archive: headless((action, options, file) => ARCHIVE_COMMANDS[action](options, file)),
};

// Node would tell every user that its SQLite is experimental. A running show logs the warnings that matter.
process.removeAllListeners("warning");
servePages();
// Not awaited: Electron is not ready until this module has finished loading.
run(args, host).then(
  () => app.exit(Number(process.exitCode ?? 0)),
  (error: unknown) => {
    console.error(error);
    app.exit(1);
  },
);

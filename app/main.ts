import { app } from "electron";
import { run } from "./cli/program.ts";
import { servePages } from "./displays/pages.ts";
import { runShow } from "./show.ts";

/** Switches meant for Chromium or Node, which arrive on the same command line as ours. */
const ELECTRONS_OWN =
  /^--(no-sandbox|inspect|remote-debugging|ozone|use-(angle|gl)|enable-|disable-|ignore-gpu|force-device)/;

const args = process.argv.filter((arg) => !ELECTRONS_OWN.test(arg)).slice(process.defaultApp ? 2 : 1);

servePages();
// Not awaited: Electron is not ready until this module has finished loading.
run(args, { show: runShow }).then(
  () => app.exit(Number(process.exitCode ?? 0)),
  (error: unknown) => {
    console.error(error);
    app.exit(1);
  },
);

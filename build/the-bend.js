#!/usr/bin/env node
import { existsSync } from "node:fs";
import { launch, requireDisplay } from "./runtime.js";
import { fail } from "./shell.js";

const built = new URL("../dist/app/cli.js", import.meta.url);
if (!existsSync(built)) fail("The Bend is not built yet. Run: npm run build");

/** @type {typeof import("../app/control/cli/node-entry.ts")} */
const {
  check,
  river,
  runCommandLine,
  simulate,
  SYSTEM_CLOCK,
  toElectronArguments,
  withHeadlessProfile,
  withoutElectronSwitches,
  withoutMesaThreads,
} = await import(built.href);
const args = process.argv.slice(2);
const electronArgs = toElectronArguments(args, process.platform);

const inHeadlessElectron = () => withHeadlessProfile((switches, env) => launch([...switches, ...electronArgs], env));

await runCommandLine(withoutElectronSwitches(args), {
  show() {
    requireDisplay();
    // This spares the show a restart.
    return launch(electronArgs, withoutMesaThreads(process.env));
  },
  check,
  river,
  autostart: inHeadlessElectron,
  // `simulate` needs Electron only for its SQLite.
  simulate: (options) => (options.dataDir === undefined ? simulate(options, SYSTEM_CLOCK) : inHeadlessElectron()),
  export: inHeadlessElectron,
  archive: inHeadlessElectron,
});

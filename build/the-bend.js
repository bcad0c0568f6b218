#!/usr/bin/env node
import { existsSync } from "node:fs";
import { launch, requireDisplay } from "./runtime.js";
import { fail } from "./shell.js";

const built = new URL("../dist/app/cli.js", import.meta.url);
if (!existsSync(built)) fail("The Bend is not built yet. Run: npm run build");

/** @type {typeof import("../app/cli/program.ts")} */
const { run, simulate, withoutDisplay } = await import(built.href);
const args = process.argv.slice(2);

const headless = () => withoutDisplay((switches, env) => launch([...switches, ...args], env));

await run(args, {
  show() {
    requireDisplay();
    return launch(args);
  },
  autostart: headless,
  // Only the archive needs Electron.
  simulate: (options) => (options.dataDir === undefined ? simulate(options) : headless()),
  export: headless,
  archive: headless,
});

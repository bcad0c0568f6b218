import { resolve } from "node:path";
import { app } from "electron";
import { type CommonOptions, dataFolder } from "./options.ts";

/** The command line that runs this same program with the same settings, from any folder. `switches` are for Chromium. */
export function ownCommandLine(
  options: CommonOptions,
  args: readonly string[] = [],
  switches: readonly string[] = [],
): string[] {
  const { config, preset, seed, set = [] } = options;
  const values = {
    "data-dir": [dataFolder(options)],
    config: [config && resolve(config)],
    preset: [preset],
    seed: [seed],
    set,
  };
  return [
    process.execPath,
    ...switches,
    ...process.argv.filter((arg) => arg === "--no-sandbox"),
    ...(process.defaultApp ? [app.getAppPath()] : []),
    // Each option and its value are one word. See electron-arguments.ts for why that matters on Windows.
    ...Object.entries(values).flatMap(([name, all]) =>
      all.flatMap((value) => (value === undefined ? [] : `--${name}=${value}`)),
    ),
    ...args,
  ];
}

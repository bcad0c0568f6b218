import { resolve } from "node:path";
import { app } from "electron";
import { dataFolder, type Options } from "./options.ts";

/** The command line that runs this same program on the same settings, from any folder. */
export function commandFor(options: Options, switches: readonly string[] = []): string[] {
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
    ...Object.entries(values).flatMap(([name, all]) =>
      all.flatMap((value) => (value === undefined ? [] : `--${name}=${value}`)),
    ),
  ];
}

import { app } from "electron";
import { type CommonOptions, optionsAsArguments } from "./options.ts";

/** The command line that runs this same program with the same settings, from any folder. `switches` are for Chromium. */
export function ownCommandLine(
  options: CommonOptions,
  args: readonly string[] = [],
  switches: readonly string[] = [],
): string[] {
  return [
    process.execPath,
    ...switches,
    ...process.argv.filter((arg) => arg === "--no-sandbox"),
    ...(process.defaultApp ? [app.getAppPath()] : []),
    ...optionsAsArguments(options),
    ...args,
  ];
}

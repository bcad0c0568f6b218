import { join } from "node:path";
import type { Log } from "../services.ts";
import log from "electron-log/node.js";

export function logFile(folder: string): string {
  return join(folder, "logs", "the-bend.log");
}

/** Logs to the terminal, and to a file in the data folder that rotates at 1 MB. `timestamp` starts each line. */
export function openLog(folder: string, timestamp: () => string): Log {
  // Without a name, electron-log looks for a package.json from the current folder, and writes nothing if there is none.
  log.transports.file.setAppName("the-bend");
  log.transports.file.resolvePathFn = (): string => logFile(folder);
  log.transports.file.sync = false;
  log.transports.file.format = log.transports.console.format = "{text}";
  // A closed terminal must not end the show.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return (line) => log.info("%s %s", timestamp(), line);
}

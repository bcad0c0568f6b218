import { join } from "node:path";
import log from "electron-log/node.js";

export function logFile(folder: string): string {
  return join(folder, "logs", "the-bend.log");
}

/** Logs to the terminal, and to a file in the data folder that rotates at 1 MB. */
export function openLog(folder: string): (line: string) => void {
  log.transports.file.resolvePathFn = (): string => logFile(folder);
  log.transports.file.sync = false;
  // A closed terminal must not end the show.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return (line) => log.info("%s", line);
}

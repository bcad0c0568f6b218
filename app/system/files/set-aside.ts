import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";

export function setAsideFolder(dataFolder: string): string {
  return join(dataFolder, "set-aside");
}

/** A time as it appears in file names: 20270321T143000000Z. */
export function fileStamp(time: number): string {
  return new Date(time).toISOString().replaceAll(/[-:.]/g, "");
}

/** Moves files, with any that SQLite keeps beside them, to a dated folder. Returns that folder, if any existed. */
export function setAside(dataFolder: string, files: string[], now: number): string | undefined {
  // The write-ahead log is moved first. If it were left behind, SQLite would apply it to the next archive.
  const existing = files.flatMap((file) => [`${file}-wal`, `${file}-shm`, file]).filter((file) => existsSync(file));
  if (existing.length === 0) return undefined;
  let destination = join(setAsideFolder(dataFolder), fileStamp(now));
  // A wrong clock can give the same stamp twice.
  while (existsSync(destination)) destination += "-again";
  mkdirSync(destination, { recursive: true });
  for (const file of existing) renameSync(file, join(destination, basename(file)));
  return destination;
}

import { mkdirSync, renameSync, rmSync, statfsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "#config/user-error.ts";
import { type Lock, takeLock } from "#app/system/health/lock.ts";
import { DURABILITY_PRAGMAS, formatVersion } from "./format.ts";
import { ArchiveReader, BUSY_TIMEOUT_MS } from "./reader.ts";
import { copyDatabase, DatabaseSync } from "./sqlite.ts";
import { type DamagedRow, verifyArchive } from "./verify.ts";

/** Pages are copied this many at a time, between reports of progress. */
const PAGES_PER_STEP = 1000;

export function archivePath(folder: string): string {
  return join(folder, "archive.sqlite");
}

/** The size of a file, or 0 if there is none. */
export function fileSize(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

/** The format of an archive file, or 0 if it is new. Nothing in it is changed. */
export function storedFormat(file: string): number {
  if (fileSize(file) === 0) return 0;
  const database = new DatabaseSync(file, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    return formatVersion(database);
  } finally {
    database.close();
  }
}

/** Only one process may write to a folder's archive. */
export function lockArchive(folder: string): Lock {
  const lock = takeLock(join(folder, "archive.lock"));
  if (!lock) throw new UserError("a show is running on it. Stop the show first");
  return lock;
}

/** Throws before any slow work is done, if there is clearly no room for it. */
export function requireFreeSpace(folder: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < bytes) throw new UserError(`the disk needs ${Math.ceil(bytes / 2 ** 20)} MB free for a copy`);
}

/**
 * Copies an archive, even one that is being written. The copy gets its name only once it is verified. Returns the
 * records in it that cannot be read.
 */
export async function copyArchive(from: string, to: string, progress?: (done: number) => void): Promise<DamagedRow[]> {
  const partial = `${to}.partial`;
  const source = ArchiveReader.open(from);
  try {
    mkdirSync(dirname(to), { recursive: true });
    rmSync(partial, { force: true });
    requireFreeSpace(dirname(to), fileSize(from));
    await copyDatabase(source.database, partial, { rate: PAGES_PER_STEP });
    // Leaving WAL mode makes the copy a single file. That commit also flushes it to the disk.
    const copy = new DatabaseSync(partial);
    try {
      copy.exec(`${DURABILITY_PRAGMAS}; PRAGMA journal_mode = DELETE`);
    } finally {
      copy.close();
    }
    const damaged = verifyArchive(partial, progress);
    renameSync(partial, to);
    return damaged;
  } finally {
    source.close();
    for (const ending of ["", "-wal", "-shm", "-journal"]) rmSync(partial + ending, { force: true });
  }
}

import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../config/change.ts";
import { type Lock, takeLock } from "../health/lock.ts";
import { Reader } from "./reader.ts";
import { BACKUPS_KEPT } from "./thinning.ts";
import { verify } from "./verify.ts";

const BACKUP_NAME = /^archive-(\d+)-.*\.sqlite$/;

const stamp = (): string => new Date().toISOString().replaceAll(/[-:.]/g, "");

export function archiveIn(folder: string): string {
  return join(folder, "archive.sqlite");
}

/** The right to write to a folder's archive, until it is closed. */
export function lockArchive(folder: string): Lock {
  const lock = takeLock(join(folder, "archive.lock"));
  if (!lock) throw new Refusal("a show is running on it. Stop the show first");
  return lock;
}

/** Moves the archive into a folder of its own, and returns that. Nothing is ever deleted. */
export function setAside(folder: string): string | undefined {
  if (!existsSync(archiveIn(folder))) return undefined;
  const shelf = join(folder, "set-aside", stamp());
  mkdirSync(shelf, { recursive: true });
  // The log goes first: left behind, it would be played into the next archive.
  for (const ending of ["-wal", "-shm", ""])
    if (existsSync(archiveIn(folder) + ending)) renameSync(archiveIn(folder) + ending, archiveIn(shelf) + ending);
  return shelf;
}

/** A whole and verified copy, even of an archive that is being written. It appears under its name only when it is. */
export function copyArchive(from: string, to: string, progress?: (done: number) => void): void {
  const partial = `${to}.partial`;
  const source = Reader.open(from);
  try {
    mkdirSync(dirname(to), { recursive: true });
    rmSync(partial, { force: true });
    source.database.exec("COMMIT");
    source.database.prepare("VACUUM INTO ?").run(partial);
    verify(partial, progress);
    const file = openSync(partial, "r+");
    fsyncSync(file);
    closeSync(file);
    renameSync(partial, to);
  } finally {
    source.close();
    rmSync(partial, { force: true });
  }
}

const numberOf = (name: string): number => Number(BACKUP_NAME.exec(name)?.[1] ?? 0);

function backupNames(folder: string): string[] {
  const names = existsSync(join(folder, "backups")) ? readdirSync(join(folder, "backups")) : [];
  return names.filter((name) => BACKUP_NAME.test(name)).toSorted((a, b) => numberOf(b) - numberOf(a));
}

/** The automatic backups, newest first. They are numbered, because the clock may be wrong. */
export function backupsIn(folder: string): string[] {
  return backupNames(folder).map((name) => join(folder, "backups", name));
}

export function backUp(folder: string): void {
  const next = join(folder, "backups", "next");
  const name = `archive-${numberOf(backupNames(folder)[0] ?? "") + 1}-${stamp()}.sqlite`;
  // The oldest goes before the copy is made, to stay in budget. So first be sure that there is a good one to copy.
  verify(archiveIn(folder));
  for (const old of backupsIn(folder).slice(BACKUPS_KEPT - 1)) rmSync(old);
  copyArchive(archiveIn(folder), next);
  renameSync(next, join(folder, "backups", name));
}

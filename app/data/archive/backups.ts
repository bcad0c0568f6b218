import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fileStamp, setAside } from "#app/system/files/set-aside.ts";
import { archivePath, copyArchive, fileSize, requireFreeSpace } from "./files.ts";
import { isCorruption } from "./format.ts";
import { type ArchiveReader, readArchive } from "./reader.ts";
import { type DamagedRow, verifyArchive } from "./verify.ts";

export const BACKUPS_KEPT = 2;
const BACKUP_NAME = /^archive-(\d+)-(.*)\.sqlite$/;

const backupNumber = (file: string): number => Number(BACKUP_NAME.exec(basename(file))?.[1] ?? 0);

/** The automatic backups, newest first. They are ordered by number, because the clock may have been wrong. */
export function listBackups(folder: string): string[] {
  const backupFolder = join(folder, "backups");
  const names = existsSync(backupFolder) ? readdirSync(backupFolder) : [];
  return names
    .filter((name) => BACKUP_NAME.test(name))
    .toSorted((a, b) => backupNumber(b) - backupNumber(a))
    .map((name) => join(backupFolder, name));
}

/** When a backup was made, from its name. */
export function backupTime(file: string): number {
  const stamp = BACKUP_NAME.exec(basename(file))![2];
  const [, year, month, day, hour, minute, second] = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/.exec(stamp) ?? [];
  return Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`) || 0;
}

/** Returns undefined if the file is damaged or empty. */
function readIfIntact<Result>(file: string, query: (archive: ArchiveReader) => Result): Result | undefined {
  try {
    return fileSize(file) === 0 ? undefined : readArchive(file, query);
  } catch (error) {
    if (isCorruption(error)) return undefined;
    throw error;
  }
}

/** The last tick in an archive file, or 0 if it is damaged or empty. */
export function lastTickIn(file: string): number {
  return readIfIntact(file, ({ end }) => end?.tick) ?? 0;
}

/** The backups that go on past a tick, newest first. */
export function backupsAheadOf(folder: string, tick: number): string[] {
  return listBackups(folder).filter((backup) => lastTickIn(backup) > tick);
}

/** Whether an archive has grown from a backup. Cutoffs and clock spans are never thinned, so the backup's last ones must be there. */
function continuesFrom(archive: ArchiveReader, backup: ArchiveReader): boolean {
  const { lastSpan } = backup;
  if (!lastSpan) return true;
  const cutoffsSql = "SELECT * FROM cutoffs WHERE tick <= ? ORDER BY tick DESC, number DESC LIMIT 1";
  const hasSpan = archive.spans.some(
    ({ firstTick, firstTime }) => firstTick === lastSpan.firstTick && firstTime === lastSpan.firstTime,
  );
  const hasCutoff = isDeepStrictEqual(
    archive.row(cutoffsSql, lastSpan.lastTick),
    backup.row(cutoffsSql, lastSpan.lastTick),
  );
  return hasSpan && hasCutoff && archive.end!.tick >= lastSpan.lastTick;
}

/**
 * Deletes the oldest backups, to make room for a new one. Any that holds history which the archive lacks is set aside
 * instead, and the folder that it went to is returned.
 */
function removeOldBackups(folder: string, now: number): string | undefined {
  const old = listBackups(folder).slice(BACKUPS_KEPT - 1);
  const superseded = readArchive(archivePath(folder), (archive) =>
    old.filter((file) => readIfIntact(file, (backup) => continuesFrom(archive, backup))),
  );
  for (const file of superseded) rmSync(file);
  return setAside(folder, old, now);
}

export type BackupResult =
  /** `setAside` is the folder that an old backup was moved to, if one was. */
  | { outcome: "done"; setAside?: string }
  | { outcome: "damaged records"; rows: DamagedRow[] }
  | { outcome: "corrupt"; reason: string };

/** Makes a backup, unless the archive is damaged. A fault in the copy is an ordinary error, and says nothing about the archive. */
export async function makeBackup(folder: string, now: number): Promise<BackupResult> {
  const file = archivePath(folder);
  const backups = listBackups(folder);
  const freed = backups.slice(BACKUPS_KEPT - 1).reduce((sum, backup) => sum + fileSize(backup), 0);
  requireFreeSpace(folder, fileSize(file) - freed);
  // To stay in budget, the oldest backup goes before the copy is made. So first make sure that the archive is good.
  try {
    const rows = verifyArchive(file);
    if (rows.length > 0) return { outcome: "damaged records", rows };
  } catch (error) {
    if (isCorruption(error)) return { outcome: "corrupt", reason: (error as Error).message };
    throw error;
  }
  const setAsideIn = removeOldBackups(folder, now);
  // One fixed name, so that copies cut short by power cuts do not pile up.
  const copy = join(folder, "backups", "next");
  if ((await copyArchive(file, copy)).length > 0) {
    rmSync(copy);
    throw new Error("the copy does not match the archive");
  }
  renameSync(copy, join(folder, "backups", `archive-${backupNumber(backups[0] ?? "") + 1}-${fileStamp(now)}.sqlite`));
  return { outcome: "done", setAside: setAsideIn };
}

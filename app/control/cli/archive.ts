import { existsSync, renameSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "#config/user-error.ts";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import { backupsAheadOf, lastTickIn, listBackups } from "#app/data/archive/backups.ts";
import { archivePath, copyArchive, fileSize, lockArchive } from "#app/data/archive/files.ts";
import { formatVersion, isCorruption, PARTITION_TICKS } from "#app/data/archive/format.ts";
import { ArchiveReader, readArchive } from "#app/data/archive/reader.ts";
import { type DamagedRow, verifyArchive } from "#app/data/archive/verify.ts";
import { setAside } from "#app/system/files/set-aside.ts";
import { describeError, isExpectedError } from "#app/system/health/describe-error.ts";
import { loadSettings } from "#app/data/settings/load.ts";
import type { Clock } from "#app/system/time/clock.ts";
import { formatTime } from "#app/system/time/dates.ts";
import { type CommonOptions, dataFolder } from "./options.ts";
import { withProgress } from "./progress.ts";

/** Runs `work`, and turns any error from SQLite, the disk or the archive's own checks into a message about `file`. */
export async function explainErrorsFor<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!isExpectedError(error)) throw error;
    throw new UserError(`${file} ${isCorruption(error) ? "is damaged" : "cannot be used"}: ${describeError(error)}.`);
  }
}

function describeArchive(folder: string, zone: string): object {
  const file = archivePath(folder);
  return readArchive(file, (archive) => {
    const [first, last] = [archive.firstScarFrom(), archive.lastScarUntil()];
    const lastTick = archive.end?.tick ?? 0;
    const count = (kind: string): number =>
      archive.row<{ count: number }>("SELECT count(*) AS count FROM strata WHERE kind = ?", kind)!.count;
    return {
      file,
      format: formatVersion(archive.database),
      bytes: fileSize(file),
      from: first && formatTime(first.time, zone),
      until: last && formatTime(last.time, zone),
      seconds: lastTick / TICKS_PER_SECOND,
      runs: {
        recorded: Math.ceil(lastTick / PARTITION_TICKS),
        kept: archive.partitionsBetween(0, lastTick - 1).length,
      },
      scars: count("scar"),
      lakes: count("lake"),
      cutoffs: archive.cutoffsUntil(),
      touches: archive.row("SELECT total(touch) AS touch, total(osc) AS osc, total(tuio) AS tuio FROM hourly_use"),
      backups: listBackups(folder),
    };
  });
}

function describeDamage({ length }: DamagedRow[]): string {
  return length > 0 ? ` ${length} of its records cannot be read, and the rest are usable.` : "";
}

/** The subcommands of `the-bend archive`. */
export const ARCHIVE_COMMANDS = {
  async info(options: CommonOptions): Promise<void> {
    const folder = dataFolder(options);
    const zone = loadSettings(options).settings.hours.time_zone;
    console.log(
      JSON.stringify(await explainErrorsFor(archivePath(folder), () => describeArchive(folder, zone)), null, 2),
    );
  },

  async verify(options: CommonOptions, named?: string): Promise<void> {
    const folder = dataFolder(options);
    const file = named ?? archivePath(folder);
    const damaged = await explainErrorsFor(file, () =>
      withProgress("Verifying", (progress) => verifyArchive(file, progress)),
    );
    if (damaged.length > 0)
      throw new UserError(
        `${file} is damaged: ${damaged.length} of its records cannot be read. The rest are usable, and the show repairs it at its next backup.`,
      );
    const [newer] = named ? [] : backupsAheadOf(folder, lastTickIn(file));
    if (newer)
      throw new UserError(
        `${file} is older than the backup ${newer}. The show restores that backup at its next start.`,
      );
    // A copy of the file alone, made while a show had it open, is sound but ends early. The date shows that.
    const end = readArchive(file, (archive) => archive.end);
    const zone = loadSettings(options).settings.hours.time_zone;
    console.log(`${file} is sound.`);
    console.error(end ? `It ends at ${formatTime(end.time, zone)}.` : "It is empty.");
  },

  async backup(options: CommonOptions, to = ""): Promise<void> {
    const file = archivePath(dataFolder(options));
    if (existsSync(to)) throw new UserError(`${to} exists already. Choose a new file name for the backup.`);
    await explainErrorsFor(file, () => ArchiveReader.open(file).close());
    const damaged = await withProgress("Backing up", (progress) => copyArchive(file, to, progress)).catch(
      (error: unknown) => {
        throw new UserError(`${file} could not be copied to ${to}: ${describeError(error)}.`);
      },
    );
    console.log(`Backed up to ${to}.${describeDamage(damaged)}`);
  },

  async restore(options: CommonOptions, from = "", clock: Clock): Promise<void> {
    const folder = dataFolder(options);
    const file = archivePath(folder);
    const restored = `${file}.restored`;
    const lock = await explainErrorsFor(file, () => lockArchive(folder));
    const damaged = await explainErrorsFor(from, () =>
      withProgress("Restoring", (progress) => copyArchive(resolve(from), restored, progress)),
    );
    // Newer backups go too, or the show would restore one of them at its next start.
    const keptIn = setAside(folder, [file, ...backupsAheadOf(folder, lastTickIn(restored))], clock.now());
    renameSync(restored, file);
    lock.close();
    console.log(
      `Restored ${from}.${describeDamage(damaged)}${keptIn ? ` The previous archive, and any newer backups, are kept in ${keptIn}.` : ""}`,
    );
  },
};

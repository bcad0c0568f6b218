import { existsSync, renameSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal } from "../../config/change.ts";
import { TICKS_PER_SECOND } from "../../renderer/river/clock.ts";
import { archiveIn, backupsIn, copyArchive, lockArchive, setAside } from "../archive/files.ts";
import { isDamage, versionOf } from "../archive/format.ts";
import { Reader, RUN } from "../archive/reader.ts";
import { verify } from "../archive/verify.ts";
import { spelt } from "../export/times.ts";
import { dataFolder, type Options } from "./options.ts";
import { withProgress } from "./progress.ts";

/** Words what SQLite or the archive's own checks have against a file. */
export async function concerning<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal || (error instanceof Error && "errcode" in error))) throw error;
    throw new Refusal(`${file} ${isDamage(error) ? "is damaged" : "cannot be used"}: ${error.message}.`);
  }
}

function describe(folder: string): object {
  const file = archiveIn(folder);
  const archive = Reader.open(file);
  const [first, last, ticks] = [archive.firstFrom(), archive.lastUntil(), archive.end?.tick ?? 0];
  const count = (kind: string): number =>
    archive.row<{ count: number }>("SELECT count(*) AS count FROM strata WHERE kind = ?", kind)!.count;
  return {
    file,
    format: versionOf(archive.database),
    bytes: statSync(file).size,
    from: first && spelt(first.time),
    until: last && spelt(last.time),
    seconds: ticks / TICKS_PER_SECOND,
    runs: { recorded: Math.ceil(ticks / RUN), kept: archive.runsBetween(0, ticks - 1).length },
    scars: count("scar"),
    lakes: count("lake"),
    cutoffs: archive.cutoffsUntil(),
    touches: archive.row("SELECT total(touch) AS touch, total(osc) AS osc, total(tuio) AS tuio FROM hours"),
    backups: backupsIn(folder),
  };
}

export const ARCHIVE_COMMANDS = {
  async info(options: Options): Promise<void> {
    const folder = dataFolder(options);
    console.log(JSON.stringify(await concerning(archiveIn(folder), () => describe(folder)), null, 2));
  },

  async verify(options: Options, file = archiveIn(dataFolder(options))): Promise<void> {
    await concerning(file, () => withProgress("Verifying", (progress) => verify(file, progress)));
    console.log(`${file} is sound.`);
  },

  async backup(options: Options, to = ""): Promise<void> {
    const file = archiveIn(dataFolder(options));
    if (existsSync(to)) throw new Refusal(`${to} is there already. Give the backup a new file's name.`);
    await concerning(file, () => withProgress("Backing up", (progress) => copyArchive(file, to, progress)));
    console.log(`Backed up to ${to}.`);
  },

  async restore(options: Options, from = ""): Promise<void> {
    const folder = dataFolder(options);
    const file = archiveIn(folder);
    const lock = await concerning(file, () => lockArchive(folder));
    await concerning(from, () =>
      withProgress("Restoring", (progress) => copyArchive(resolve(from), `${file}.restored`, progress)),
    );
    const shelf = setAside(folder);
    renameSync(`${file}.restored`, file);
    lock.close();
    console.log(`Restored ${from}.${shelf ? ` The archive that was there is kept in ${shelf}.` : ""}`);
  },
};

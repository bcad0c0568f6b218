import { pragma, transaction } from "./format.ts";
import { RUN } from "./reader.ts";
import { HOUR_MS, type Writer } from "./writer.ts";

const KEPT_WHOLE_MS = 48 * HOUR_MS;
export const BACKUPS_KEPT = 2;

/** The archive's share of a budget. Each backup takes as much again, and a little is left for the write-ahead log. */
export function shareOf(budgetGb: number): number {
  return (0.96 * budgetGb * 1e9) / (1 + BACKUPS_KEPT);
}

export function bytesUsed({ database }: Pick<Writer, "database">): number {
  return (pragma(database, "page_count") - pragma(database, "freelist_count")) * pragma(database, "page_size");
}

/**
 * Odd runs go first, oldest first; then every other one of the rest, and so on. So those that are left are always
 * evenly spread. A day's only run never goes.
 */
const LEAST_MISSED = `SELECT run FROM runs INDEXED BY runs_by_day
  WHERE time < ? AND day IN (SELECT day FROM runs GROUP BY day HAVING count(*) > 1)
  ORDER BY run = 0, run & -run, run LIMIT 1`;

/** Takes out up to `most` old runs while the archive is over its share. Returns false if it is over and none can go. */
export function thin(archive: Writer, share: number, most: number): boolean {
  const { database } = archive;
  for (let left = most; left > 0 && bytesUsed(archive) > share; left--) {
    const found = archive.row<{ run: number }>(LEAST_MISSED, (archive.end?.time ?? 0) - KEPT_WHOLE_MS);
    if (!found) return false;
    transaction(database, () => {
      database.prepare("DELETE FROM strata WHERE tick >= ? AND tick < ?").run(found.run * RUN, (found.run + 1) * RUN);
      database.prepare("DELETE FROM runs WHERE run = ?").run(found.run);
      database.exec("PRAGMA incremental_vacuum");
    });
  }
  return true;
}

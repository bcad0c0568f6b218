import { HOUR_MS } from "#app/system/time/clock.ts";
import { BACKUPS_KEPT } from "./backups.ts";
import { PARTITION_TICKS } from "./format.ts";
import type { ArchiveReader } from "./reader.ts";
import { pragma, transaction } from "./sqlite.ts";
import type { ArchiveWriter } from "./writer.ts";

const KEPT_WHOLE_MS = 48 * HOUR_MS;

/** The archive's part of `archive.budget_gb`. Each backup takes as much again, and a little is left for the write-ahead log. */
export function archiveBudgetBytes(budgetGb: number): number {
  return (0.96 * budgetGb * 1e9) / (1 + BACKUPS_KEPT);
}

export function bytesUsed({ database }: Pick<ArchiveReader, "database">): number {
  return (pragma(database, "page_count") - pragma(database, "freelist_count")) * pragma(database, "page_size");
}

/**
 * Odd-numbered partitions go first, oldest first; then every other one of the rest, and so on. So what is left is always
 * evenly spread. (`run & -run` is the largest power of two that divides the number.) A day's only partition never goes.
 */
const NEXT_TO_REMOVE = `SELECT run AS partition FROM runs INDEXED BY runs_by_day
  WHERE +run < ? AND day IN (SELECT day FROM runs GROUP BY day HAVING count(*) > 1)
  ORDER BY run = 0, run & -run, run LIMIT 1`;

/** Removes up to `maxPartitions` old partitions while the archive is too large. Returns false if it is, and none can go. */
export function thinArchive(archive: ArchiveWriter, maxBytes: number, maxPartitions: number): boolean {
  const { database } = archive;
  for (let removed = 0; removed < maxPartitions && bytesUsed(archive) > maxBytes; removed++) {
    const firstKeptTick = archive.firstScarFrom((archive.end?.time ?? 0) - KEPT_WHOLE_MS)?.tick ?? 0;
    const next = archive.row<{ partition: number }>(NEXT_TO_REMOVE, Math.floor(firstKeptTick / PARTITION_TICKS));
    if (!next) return false;
    const start = next.partition * PARTITION_TICKS;
    transaction(database, () => {
      database.prepare("DELETE FROM strata WHERE tick >= ? AND tick < ?").run(start, start + PARTITION_TICKS);
      // The partition's last look still holds for those that follow.
      database
        .prepare(`DELETE FROM records WHERE tick >= ?1 AND tick < ?2
          AND id IS NOT (SELECT id FROM records WHERE kind = 'look' AND tick < ?2 ORDER BY tick DESC LIMIT 1)`)
        .run(start, start + PARTITION_TICKS);
      database.prepare("DELETE FROM runs WHERE run = ?").run(next.partition);
      database.exec("PRAGMA incremental_vacuum");
    });
  }
  return true;
}

import { HOUR_MS } from "#app/system/time/clock.ts";
import { BACKUPS_KEPT } from "./backups.ts";
import { PARTITION_TICKS, SPARE_KEYFRAME } from "./format.ts";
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

/** Removes the spare keyframes of the oldest partition that has any before a tick. Returns whether there was one. */
function removeSpareKeyframes(archive: ArchiveWriter, before: number): boolean {
  const sql = `SELECT tick FROM records INDEXED BY spare_keyframes WHERE ${SPARE_KEYFRAME} AND tick < ? ORDER BY tick LIMIT 1`;
  const { tick } = archive.row<{ tick: number }>(sql, before) ?? {};
  if (tick === undefined) return false;
  archive.database
    .prepare(`DELETE FROM records INDEXED BY spare_keyframes WHERE ${SPARE_KEYFRAME} AND tick < ?`)
    .run(Math.min(before, tick + PARTITION_TICKS));
  return true;
}

/** Returns whether there was one to remove before a tick. */
function removePartition(archive: ArchiveWriter, before: number): boolean {
  const { database } = archive;
  const next = archive.row<{ partition: number }>(NEXT_TO_REMOVE, Math.floor(before / PARTITION_TICKS));
  if (!next) return false;
  const start = next.partition * PARTITION_TICKS;
  database.prepare("DELETE FROM strata WHERE tick >= ? AND tick < ?").run(start, start + PARTITION_TICKS);
  // The partition's last look still holds for those that follow.
  database
    .prepare(`DELETE FROM records WHERE tick >= ?1 AND tick < ?2
      AND id IS NOT (SELECT id FROM records WHERE kind = 'look' AND tick < ?2 ORDER BY tick DESC LIMIT 1)`)
    .run(start, start + PARTITION_TICKS);
  database.prepare("DELETE FROM runs WHERE run = ?").run(next.partition);
  return true;
}

/**
 * Thins up to `maxPartitions` while the archive is too large: old spare keyframes go first, then old partitions, and
 * at last recent spare keyframes. Returns false if it is too large, and nothing can go.
 */
export function thinArchive(archive: ArchiveWriter, maxBytes: number, maxPartitions: number): boolean {
  for (let removed = 0; removed < maxPartitions && bytesUsed(archive) > maxBytes; removed++) {
    const { tick = 0, time = 0 } = archive.end ?? {};
    const firstKeptTick = archive.firstScarFrom(time - KEPT_WHOLE_MS)?.tick ?? 0;
    let hasThinned = false;
    transaction(archive.database, () => {
      hasThinned =
        removeSpareKeyframes(archive, firstKeptTick) ||
        removePartition(archive, firstKeptTick) ||
        removeSpareKeyframes(archive, tick - 2 * PARTITION_TICKS);
      archive.database.exec("PRAGMA incremental_vacuum");
    });
    if (!hasThinned) return false;
  }
  return true;
}

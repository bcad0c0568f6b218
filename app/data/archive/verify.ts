import { decode } from "../codec.ts";
import { decodeCheckpoint, decodePoints, isIntactOccupancy } from "./blobs.ts";
import { CorruptionError } from "./format.ts";
import { type ArchiveReader, readArchive } from "./reader.ts";
import { transaction } from "./sqlite.ts";
import type { ArchiveWriter } from "./writer.ts";

interface BlobRow {
  key: number;
  tick: number;
  blob: Uint8Array;
  cells: number;
}

/** For each column of blobs: its table, that table's key, and how to tell whether a blob is intact. */
const BLOB_COLUMNS = {
  points: { table: "strata", key: "id", cells: "0", check: decodePoints },
  structures: { table: "strata", key: "id", cells: "0", check: decode },
  counts: { table: "runs", key: "run", cells: "columns * rows", check: isIntactOccupancy },
  state: { table: "checkpoints", key: "slot", cells: "0", check: decodeCheckpoint },
  description: { table: "real_rivers", key: "tick", cells: "0", check: decode },
  hours: { table: "opening_hours", key: "id", cells: "0", check: decode },
  body: { table: "records", key: "id", cells: "0", check: decode },
};
type BlobColumn = keyof typeof BLOB_COLUMNS;

export interface DamagedRow {
  column: BlobColumn;
  key: number;
  tick: number;
}

function selectBlobs(column: BlobColumn): string {
  const { table, key, cells } = BLOB_COLUMNS[column];
  return `SELECT ${key} AS key, tick, ${column} AS blob, ${cells} AS cells FROM ${table} WHERE ${column} NOT NULL`;
}

const isIntact = (column: BlobColumn, { blob, cells }: BlobRow): boolean =>
  Boolean(BLOB_COLUMNS[column].check(blob, cells));

/**
 * Reads every byte of an archive. Throws a CorruptionError if the database itself is damaged. Otherwise returns the
 * single records that cannot be read. Progress runs from 0 to 1.
 */
export function verifyArchive(file: string, progress: (done: number) => void = () => {}): DamagedRow[] {
  return readArchive(file, (archive) => {
    const { integrity_check: verdict } = archive.row<{ integrity_check: string }>("PRAGMA integrity_check(1)")!;
    if (verdict !== "ok") throw new CorruptionError(verdict.replaceAll("\n", " "));
    if (archive.row<{ count: number }>("SELECT count(*) AS count FROM cutoffs")!.count !== archive.cutoffsUntil())
      throw new CorruptionError("some cutoffs are missing");
    const lastTick = archive.end?.tick ?? 0;
    const damaged: DamagedRow[] = [];
    for (const column of Object.keys(BLOB_COLUMNS) as BlobColumn[]) {
      for (const row of archive.rows<BlobRow>(selectBlobs(column))) {
        if (row.tick > lastTick || !isIntact(column, row)) damaged.push({ column, key: row.key, tick: row.tick });
        if (column === "points") progress(row.tick / lastTick);
      }
    }
    return damaged;
  });
}

/** Replaces each damaged record with its copy from a backup, or removes it if no backup has one. Returns how many were replaced. */
export function repairRows(archive: ArchiveWriter, damaged: DamagedRow[], backups: ArchiveReader[]): number {
  const { database } = archive;
  let replaced = 0;
  transaction(database, () => {
    for (const { column, key, tick } of damaged) {
      const { table, key: keyColumn } = BLOB_COLUMNS[column];
      const thisRow = `${keyColumn} = ${key} AND tick = ${tick}`;
      const copy = backups
        .map((backup) => backup.row<BlobRow>(`${selectBlobs(column)} AND ${thisRow}`))
        .find((row) => row && isIntact(column, row));
      // A scar is still of use without its towns.
      if (copy || column === "structures")
        database.prepare(`UPDATE ${table} SET ${column} = ? WHERE ${thisRow}`).run(copy?.blob ?? null);
      else database.exec(`DELETE FROM ${table} WHERE ${thisRow}`);
      if (copy) replaced++;
    }
  });
  return replaced;
}

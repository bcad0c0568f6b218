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

/** For each table that holds blobs: its key and blob columns, and how to tell whether a blob is intact. */
const BLOB_TABLES = {
  strata: { key: "id", blob: "points", cells: "0", check: decodePoints },
  runs: { key: "run", blob: "counts", cells: "columns * rows", check: isIntactOccupancy },
  checkpoints: { key: "slot", blob: "state", cells: "0", check: decodeCheckpoint },
};
type BlobTable = keyof typeof BLOB_TABLES;

export interface DamagedRow {
  table: BlobTable;
  key: number;
  tick: number;
}

function selectBlobs(table: BlobTable): string {
  const { key, blob, cells } = BLOB_TABLES[table];
  return `SELECT ${key} AS key, tick, ${blob} AS blob, ${cells} AS cells FROM ${table}`;
}

const isIntact = (table: BlobTable, { blob, cells }: BlobRow): boolean =>
  Boolean(BLOB_TABLES[table].check(blob, cells));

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
    for (const table of Object.keys(BLOB_TABLES) as BlobTable[]) {
      for (const row of archive.rows<BlobRow>(selectBlobs(table))) {
        if (row.tick > lastTick || !isIntact(table, row)) damaged.push({ table, key: row.key, tick: row.tick });
        if (table === "strata") progress(row.tick / lastTick);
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
    for (const { table, key, tick } of damaged) {
      const columns = BLOB_TABLES[table];
      const where = `WHERE ${columns.key} = ${key} AND tick = ${tick}`;
      const copy = backups
        .map((backup) => backup.row<BlobRow>(`${selectBlobs(table)} ${where}`))
        .find((row) => row && isIntact(table, row));
      if (copy) database.prepare(`UPDATE ${table} SET ${columns.blob} = ? ${where}`).run(copy.blob);
      else database.exec(`DELETE FROM ${table} ${where}`);
      if (copy) replaced++;
    }
  });
  return replaced;
}

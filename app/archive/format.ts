import type { DatabaseSync } from "./sqlite.ts";
import { Refusal } from "../../config/change.ts";

/** "Bend" in ASCII, in the file's header. */
const APPLICATION_ID = 0x42_65_6e_64;

/**
 * Step n takes an archive from format version n to n + 1. A released step never changes: add another,
 * and commit a sample of the new version to test/app/archive/samples.
 */
export const MIGRATIONS: readonly string[] = [
  `PRAGMA application_id = ${APPLICATION_ID};
   CREATE TABLE strata (
     id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, time INTEGER NOT NULL, kind TEXT NOT NULL,
     aspect REAL NOT NULL, width REAL NOT NULL, swell REAL NOT NULL, points BLOB NOT NULL
   ) STRICT;
   CREATE INDEX strata_by_tick ON strata (tick);
   CREATE INDEX strata_by_time ON strata (time);
   CREATE TABLE cutoffs (
     tick INTEGER, number INTEGER, time INTEGER NOT NULL,
     x INTEGER NOT NULL, y INTEGER NOT NULL, length INTEGER NOT NULL, visitor INTEGER NOT NULL,
     PRIMARY KEY (tick, number)
   ) STRICT, WITHOUT ROWID;
   CREATE TABLE runs (
     run INTEGER PRIMARY KEY, tick INTEGER NOT NULL, time INTEGER NOT NULL, day TEXT NOT NULL,
     columns INTEGER NOT NULL, rows INTEGER NOT NULL, counts BLOB NOT NULL
   ) STRICT;
   CREATE INDEX runs_by_day ON runs (day, time);
   CREATE TABLE hours (
     hour INTEGER PRIMARY KEY, ticks INTEGER NOT NULL, sinuosity REAL NOT NULL, cutoffs INTEGER NOT NULL,
     touch INTEGER NOT NULL, osc INTEGER NOT NULL, tuio INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE checkpoints (
     slot INTEGER PRIMARY KEY, tick INTEGER NOT NULL, time INTEGER NOT NULL, state BLOB NOT NULL
   ) STRICT;`,
];

/** The file is not what it should be, as opposed to out of reach. */
export class Damage extends Refusal {}

const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

export function isDamage(error: unknown): boolean {
  const { errcode = 0 } = error as { errcode?: number };
  return error instanceof Damage || [SQLITE_CORRUPT, SQLITE_NOTADB].includes(errcode & 0xff);
}

export function pragma(database: DatabaseSync, name: string): number {
  return Number(database.prepare(`PRAGMA ${name}`).get()![name]);
}

/** 0 for an empty file. Refuses one that is from a newer version, or not an archive. */
export function versionOf(database: DatabaseSync, newest = MIGRATIONS.length): number {
  const version = pragma(database, "user_version");
  const empty = !database.prepare("SELECT 1 FROM sqlite_schema").get();
  if (!empty && pragma(database, "application_id") !== APPLICATION_ID)
    throw new Damage("it is a database, but not an archive of The Bend");
  if (version > newest) {
    throw new Refusal(
      `it has format ${version}, from a newer version of The Bend; this one reads up to ${newest}. It has not been touched`,
    );
  }
  return version;
}

/** All or nothing. */
export function transaction<Result>(database: DatabaseSync, work: () => Result): Result {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}

/** Readies a file for writing, at the newest format. */
export function migrate(database: DatabaseSync, steps = MIGRATIONS): void {
  const version = versionOf(database, steps.length);
  // Large pages, because a scar in a small one would waste a fifth of it.
  if (version === 0) database.exec("PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL");
  // With anything less than FULL, a power cut can lose rows that were acknowledged.
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 33554432");
  if (version === steps.length) return;
  transaction(database, () =>
    database.exec(`${steps.slice(version).join(";")}; PRAGMA user_version = ${steps.length}`),
  );
}

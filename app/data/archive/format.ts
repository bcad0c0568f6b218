import { UserError } from "#config/user-error.ts";
import { type DatabaseSync, pragma, transaction } from "./sqlite.ts";

/** "Bend" in ASCII, in the file's header. */
const APPLICATION_ID = 0x42_65_6e_64;

/**
 * The archive is thinned in partitions of this many ticks, which the `runs` table lists. It is part of the file
 * format, so it cannot change. A print needs `FLOODPLAIN_MEMORY` ticks of records, so that must be no longer.
 */
export const PARTITION_TICKS = 36_000;

/** Thinning can leave a flood a keyframe in every four seconds, and the ground one in five minutes besides its floods'. */
export const SPARE_KEYFRAME =
  "(kind = 'water' AND tick % 240 != 0 OR kind = 'ground' AND tick % 3600 = 0 AND tick % 18000 != 0)";

type Migration = (schema: "main" | "temp") => string;

/**
 * Step n takes an archive from format version n to n + 1. A released step never changes: add another, and commit a
 * sample to test/app/data/archive/samples. Each later step must also work in the `temp` schema, with views in
 * place of altered tables. That lets a read-only connection read an old file without changing it.
 */
export const MIGRATIONS: readonly Migration[] = [
  // `strata` holds the channel records, and `runs` the occupancy grid at the end of each partition.
  () => `PRAGMA application_id = ${APPLICATION_ID};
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

  // Adds clock spans, found from the gaps in the records' times. `hourly_use` replaces `hours`, keyed by span too.
  // Records gain their river years, which are estimated for older ones, and the towns and levees that stood then.
  // `visits` is new, and so is empty for the time before.
  // `river_starts` lists the runs of real rivers, and the invented river after one. A description is stored once for
  // all the runs in a row that share it, under the tick of the first.
  (schema) => `CREATE TABLE ${schema}.clock_spans (
     first_tick INTEGER PRIMARY KEY, first_time INTEGER NOT NULL, last_tick INTEGER NOT NULL, last_time INTEGER NOT NULL
   ) STRICT;
   WITH steps AS (
     SELECT id, lag(id) OVER by_time AS previous_id, time - lag(time) OVER by_time AS gap
     FROM strata WINDOW by_time AS (ORDER BY time, id)
   ), starts AS (
     SELECT this.tick, this.time, previous.tick AS previous_tick, previous.time AS previous_time
     FROM (SELECT * FROM steps WHERE gap IS NULL OR gap > 60000) AS step
     JOIN strata AS this ON this.id = step.id LEFT JOIN strata AS previous ON previous.id = step.previous_id
     WHERE gap IS NULL OR (this.tick > previous.tick AND abs(gap - (this.tick - previous.tick) * 1000 / 60) > 60000)
   )
   INSERT INTO clock_spans SELECT tick, time,
     coalesce(lead(previous_tick) OVER by_tick, (SELECT max(tick) FROM checkpoints), (SELECT max(tick) FROM strata)),
     coalesce(lead(previous_time) OVER by_tick, (SELECT max(time) FROM checkpoints), (SELECT max(time) FROM strata))
   FROM starts WINDOW by_tick AS (ORDER BY tick);
   CREATE TABLE ${schema}.visits (
     tick INTEGER PRIMARY KEY, time INTEGER NOT NULL, seconds REAL NOT NULL, touches INTEGER NOT NULL,
     town INTEGER NOT NULL, levee INTEGER NOT NULL, dig INTEGER NOT NULL, flood INTEGER NOT NULL, language TEXT NOT NULL
   ) STRICT;
   CREATE TABLE ${schema}.real_rivers (tick INTEGER PRIMARY KEY, description BLOB NOT NULL) STRICT;
   CREATE TABLE ${schema}.river_starts (tick INTEGER PRIMARY KEY, real_river INTEGER) STRICT;
   CREATE TABLE ${schema}.hourly_use (
     span INTEGER, hour INTEGER, ticks INTEGER NOT NULL, sinuosity REAL NOT NULL, cutoffs INTEGER NOT NULL,
     touch INTEGER NOT NULL, osc INTEGER NOT NULL, tuio INTEGER NOT NULL, PRIMARY KEY (span, hour)
   ) STRICT, WITHOUT ROWID;
   INSERT INTO hourly_use
   SELECT (SELECT coalesce(max(first_tick), 0) FROM clock_spans WHERE first_time < (hour + 1) * 3600000), * FROM hours;
   ${schema === "main" ? "DROP TABLE hours; ALTER TABLE strata ADD COLUMN years REAL; ALTER TABLE strata ADD COLUMN structures BLOB" : "CREATE TEMP VIEW strata AS SELECT *, NULL AS years, NULL AS structures FROM main.strata"}`,
  // `opening_hours` has a row for each change of the hours in force. `records` holds every kind of history record but
  // lines and the starts of rivers, which now include every invented one. `land_changes` is an index to the "land" records.
  // Visits count two more tools.
  (schema) => `CREATE TABLE ${schema}.opening_hours (
     id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, time INTEGER NOT NULL, hours BLOB NOT NULL
   ) STRICT;
   CREATE TABLE ${schema}.records (
     id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, kind TEXT NOT NULL, body BLOB NOT NULL
   ) STRICT;
   CREATE INDEX ${schema}.records_by_tick ON records (tick);
   CREATE INDEX ${schema}.looks_by_tick ON records (tick) WHERE kind = 'look';
   CREATE TABLE ${schema}.land_changes (tick INTEGER PRIMARY KEY, real_river INTEGER, cleared_at INTEGER) STRICT;
   CREATE INDEX ${schema}.spare_keyframes ON records (tick) WHERE ${SPARE_KEYFRAME};
   ${schema === "main" ? "ALTER TABLE visits ADD COLUMN stone INTEGER NOT NULL DEFAULT 0; ALTER TABLE visits ADD COLUMN trees INTEGER NOT NULL DEFAULT 0" : "CREATE TEMP TABLE old_visits AS SELECT * FROM visits; DROP TABLE IF EXISTS temp.visits; CREATE TEMP VIEW visits AS SELECT *, 0 AS stone, 0 AS trees FROM old_visits"}`,
];

/** The file's contents are wrong. Other errors mean only that it cannot be reached. */
export class CorruptionError extends UserError {}

const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

export function isCorruption(error: unknown): boolean {
  const { errcode = 0 } = error as { errcode?: number };
  return error instanceof CorruptionError || [SQLITE_CORRUPT, SQLITE_NOTADB].includes(errcode & 0xff);
}

/** Returns 0 for an empty file. Throws for a file from a newer release, or one that is not an archive. */
export function formatVersion(database: DatabaseSync, newest = MIGRATIONS.length): number {
  const version = pragma(database, "user_version");
  const isEmpty = !database.prepare("SELECT 1 FROM sqlite_schema").get();
  if (!isEmpty && pragma(database, "application_id") !== APPLICATION_ID)
    throw new CorruptionError("it is a database, but not an archive of The Bend");
  if (version > newest) {
    throw new UserError(
      `it has format ${version}, from a newer version of The Bend; this one reads up to ${newest}. It has not been changed`,
    );
  }
  return version;
}

/** With `synchronous` below FULL, a power cut can lose committed rows. So it can on macOS, without `fullfsync`. */
export const DURABILITY_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

/** Prepares a file for writing, and upgrades it to the newest format. */
export function migrate(database: DatabaseSync, steps = MIGRATIONS): void {
  const version = formatVersion(database, steps.length);
  // Pages are large, because small ones would waste a fifth of their space around each scar.
  if (version === 0) database.exec("PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL");
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 33554432; ${DURABILITY_PRAGMAS}`);
  if (version === steps.length) return;
  transaction(database, () => {
    for (const step of steps.slice(version)) database.exec(step("main"));
    database.exec(`PRAGMA user_version = ${steps.length}`);
  });
}

/** Makes a read-only connection see an older file in the newest format. */
export function migrateInMemory(database: DatabaseSync): void {
  const version = formatVersion(database);
  if (version === 0) throw new UserError("it is empty");
  for (const step of MIGRATIONS.slice(version)) database.exec(step("temp"));
}

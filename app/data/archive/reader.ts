import { existsSync, statSync } from "node:fs";
import type { HoursChange, OpeningHours } from "#app/wall/schedule/hours.ts";
import { UserError } from "#config/user-error.ts";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { Point } from "#core/geometry/geometry.ts";
import type { GroundFiller } from "#core/history/ground-from-lines.ts";
import { type ChannelRecord, STEPS_PER_UNIT } from "#core/history/lines.ts";
import { emptyOccupancy, type OccupancyGrid } from "#core/history/occupancy-grid.ts";
import { FLOODPLAIN_MEMORY, RecentHistory } from "#core/history/recent-history.ts";
import type { CutoffRecord } from "#core/history/recorder.ts";
import type { HistoryRecord, LookSettings, RecordOf } from "#core/history/records.ts";
import { advanceRelics } from "#core/history/relics.ts";
import type { Visit } from "#core/history/visits.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import type { ResumeState } from "#core/show/checkpoint.ts";
import { decode } from "../codec.ts";
import { decodeCheckpoint, decodeOccupancy, decodePoints } from "./blobs.ts";
import { type ClockSpan, type CorrectedSpan, correctSpans, spanEnd, spanStart } from "./clock-spans.ts";
import { migrateInMemory, PARTITION_TICKS } from "./format.ts";
import { lineUpgrader, YEARS_PER_FORMAT_1_TICK } from "./old-formats.ts";
import { DatabaseSync, type SQLInputValue } from "./sqlite.ts";

export const BUSY_TIMEOUT_MS = 5000;

export interface ArchiveTime {
  tick: number;
  /** Milliseconds since 1970, corrected if the clock was wrong. */
  time: number;
}

/** Queries on an archive. */
export class ArchiveReader {
  #spans: CorrectedSpan[] | undefined;
  #movedSpans: CorrectedSpan[] = [];

  constructor(readonly database: DatabaseSync) {}

  /** Opens a read-only view of the file as it is now. Later writes by a running show do not change that view. */
  static open(file: string, { diskFull = false } = {}): ArchiveReader {
    if (!existsSync(file)) throw new UserError("there is no such file");
    // SQLite would delete the write-ahead log of an empty file.
    if (statSync(file).size === 0) throw new UserError("it is empty");
    const database = new DatabaseSync(file, { readOnly: !diskFull, timeout: BUSY_TIMEOUT_MS });
    try {
      // Sharing a file needs an index on disk. An exclusive connection keeps that index in memory.
      if (diskFull) database.exec("PRAGMA locking_mode = EXCLUSIVE");
      database.exec("PRAGMA temp_store = MEMORY");
      migrateInMemory(database);
      database.exec("BEGIN; SELECT 1 FROM main.sqlite_schema");
      return new ArchiveReader(database);
    } catch (error) {
      database.close();
      throw error;
    }
  }

  close(): void {
    this.database.close();
  }

  row<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.database.prepare(sql).get(...values) as Row | undefined;
  }

  rows<Row>(sql: string, ...values: SQLInputValue[]): Iterable<Row> {
    return this.database.prepare(sql).iterate(...values) as Iterable<Row>;
  }

  /** In order of ticks. */
  get spans(): CorrectedSpan[] {
    if (!this.#spans) {
      this.#spans = correctSpans([...this.rows<ClockSpan>(`${SELECT_SPANS} ORDER BY first_tick`)]);
      this.#movedSpans = this.#spans.filter(({ correction }) => correction !== 0);
    }
    return this.#spans;
  }

  /** Where the latest batch ended. The latest span is never corrected. */
  get end(): ArchiveTime | undefined {
    const span = this.lastSpan;
    return span && { tick: span.lastTick, time: span.lastTime };
  }

  /** As it was stored, with no correction of its times. */
  get lastSpan(): ClockSpan | undefined {
    return this.row(`${SELECT_SPANS} ORDER BY first_tick DESC LIMIT 1`);
  }

  /** The first scar at or after a time, or the first of all. Where two spans cover the time, the later one is used. */
  firstScarFrom(time?: number): ArchiveTime | undefined {
    if (time === undefined) return this.scar("ORDER BY tick");
    const spans = this.spans.filter((span) => spanEnd(span) >= time).toReversed();
    const distance = (span: CorrectedSpan): number => Math.max(0, spanStart(span) - time);
    return this.#firstScarIn(
      spans.toSorted((a, b) => distance(a) - distance(b)),
      time,
      Infinity,
      "ASC",
    );
  }

  /** The last scar at or before a time, or the last of all. */
  lastScarUntil(time?: number): ArchiveTime | undefined {
    if (time === undefined) return this.scar("ORDER BY tick DESC");
    const spans = this.spans.filter((span) => spanStart(span) <= time).toReversed();
    const distance = (span: CorrectedSpan): number => Math.max(0, time - spanEnd(span));
    return this.#firstScarIn(
      spans.toSorted((a, b) => distance(a) - distance(b)),
      -Infinity,
      time,
      "DESC",
    );
  }

  /** The first scar that a fragment of SQL selects, such as "AND tick > ? ORDER BY tick". */
  scar(fragment: string, ...values: SQLInputValue[]): ArchiveTime | undefined {
    const row = this.row<ArchiveTime>(
      `SELECT tick, time FROM strata WHERE kind = 'scar' ${fragment} LIMIT 1`,
      ...values,
    );
    return row && this.#corrected(row);
  }

  /** The scars or the lakes later than one tick, up to and including another, oldest first. Damaged ones are skipped. */
  *lines(kind: ChannelRecord["kind"], after: number, until: number): Generator<ChannelRecord> {
    for (const row of this.rows<RecordRow>(`${SELECT_LINES} AND kind = ?3 ORDER BY tick, id`, after, until, kind))
      yield* this.#readLine(row);
  }

  /** As `lines`, for records of every kind. */
  *records(after: number, until: number): Generator<HistoryRecord> {
    // Every run of format 3 begins by recording its look.
    const firstLook = this.row<{ tick: number | null }>(
      "SELECT min(tick) AS tick FROM records WHERE kind = 'look'",
    )!.tick;
    const before = this.row<{ years: number }>(
      "SELECT years FROM strata WHERE kind = 'scar' AND tick <= ? ORDER BY tick DESC",
      after,
    );
    const upgrade = lineUpgrader((tick) => tick < (firstLook ?? Infinity) && !this.realRiverAt(tick), before?.years);
    for (const row of this.rows<RecordRow>(SELECT_RECORDS, after, until)) {
      const { kind, tick, blob } = row;
      if (kind === "river") yield { kind, tick, realRiver: this.realRiverAt(tick) };
      else if (kind === "scar" || kind === "lake")
        for (const line of this.#readLine(row))
          yield* upgrade(line, row.structures ? decode(row.structures) : undefined);
      else {
        const body = decode<object>(blob);
        if (body) yield { kind, tick, ...body } as HistoryRecord;
      }
    }
  }

  /** Undefined if the river at this tick was an invented one. */
  realRiverAt(tick: number): RealRiver | undefined {
    const sql = `SELECT description FROM real_rivers WHERE tick = (SELECT real_river FROM (
      SELECT tick, 1, real_river FROM river_starts WHERE tick <= ?1
      UNION ALL SELECT tick, 0, real_river FROM land_changes WHERE tick <= ?1 ORDER BY 1 DESC, 2 DESC LIMIT 1))`;
    const row = this.row<{ description: Uint8Array }>(sql, tick);
    return row && decode(row.description);
  }

  realRiversBetween(first: number, last: number): RealRiver[] {
    const sql = `SELECT min(tick) AS tick FROM (SELECT * FROM river_starts UNION ALL SELECT tick, real_river FROM land_changes)
      WHERE tick > ? AND tick <= ? GROUP BY real_river`;
    return [{ tick: first }, ...this.rows<{ tick: number }>(sql, first, last)].flatMap(
      ({ tick }) => this.realRiverAt(tick) ?? [],
    );
  }

  /** The tick at which a real river last cleared the land. */
  clearedAt(tick: number): number | undefined {
    const sql = `SELECT tick, 1, tick AS clearedAt FROM river_starts WHERE tick <= ?1 AND real_river NOT NULL
      UNION ALL SELECT tick, 0, cleared_at FROM land_changes WHERE tick <= ?1 ORDER BY 1 DESC, 2 DESC LIMIT 1`;
    return this.row<{ clearedAt: number | null }>(sql, tick)?.clearedAt ?? undefined;
  }

  /** How the river was drawn at a tick. Undefined before the first look that was recorded. */
  lookAt(tick: number): LookSettings | undefined {
    const sql = "SELECT body FROM records WHERE kind = 'look' AND tick <= ? ORDER BY tick DESC LIMIT 1";
    const row = this.row<{ body: Uint8Array }>(sql, tick);
    return row && decode<RecordOf<"look">>(row.body)?.settings;
  }

  /** Oldest first. A wrong clock cannot date a change before the tick that it followed, or after the next span began. */
  hoursChanges(): HoursChange[] {
    const rows = [...this.rows<ArchiveTime & { hours: Uint8Array }>("SELECT * FROM opening_hours ORDER BY id")];
    return rows.flatMap(({ tick, time, hours: blob }) => {
      const index = this.spans.findLastIndex(({ firstTick }) => firstTick <= tick);
      const [span, next] = [this.spans[index], this.spans[index + 1]];
      const earliest = span ? spanEnd(span) - (1000 * (span.lastTick - tick)) / TICKS_PER_SECOND : -Infinity;
      const corrected = Math.max(earliest, Math.min(time + (span?.correction ?? 0), next ? spanStart(next) : Infinity));
      const hours = decode<OpeningHours>(blob);
      return hours ? { time: corrected, hours } : [];
    });
  }

  /** `number` counts the archive's cutoffs from 1. */
  *cutoffs(after: number, until: number): Generator<CutoffRecord & { number: number }> {
    type Row = Record<"tick" | "number" | "time" | "x" | "y" | "length" | "visitor", number>;
    const sql = "SELECT * FROM cutoffs WHERE tick > ? AND tick <= ? ORDER BY tick, number";
    for (const { x, y, length, visitor, ...rest } of this.rows<Row>(sql, after, until)) {
      const at: Point = [x / STEPS_PER_UNIT, y / STEPS_PER_UNIT];
      yield { ...this.#corrected(rest), at, length: length / STEPS_PER_UNIT, visitor: visitor === 1 };
    }
  }

  *visits(after: number, until: number): Generator<Visit> {
    type Row = Omit<Visit, "tools"> & Visit["tools"];
    const sql = "SELECT * FROM visits WHERE tick > ? AND tick <= ? ORDER BY tick";
    for (const { town, stone, levee, trees, dig, flood, ...rest } of this.rows<Row>(sql, after, until))
      yield { ...this.#corrected(rest), tools: { town, stone, levee, trees, dig, flood } };
  }

  cutoffsUntil(tick = Infinity): number {
    const sql = "SELECT number FROM cutoffs WHERE tick <= ? ORDER BY tick DESC, number DESC LIMIT 1";
    return this.row<{ number: number }>(sql, tick)?.number ?? 0;
  }

  /** The numbers of the partitions that hold any records between two ticks. */
  partitionsBetween(first: number, last: number): number[] {
    const partitions: number[] = [];
    const firstRecord = this.database.prepare("SELECT min(tick) AS tick FROM strata WHERE tick >= ? AND tick <= ?");
    let { tick } = firstRecord.get(first, last)!;
    while (typeof tick === "number") {
      const partition = Math.floor(tick / PARTITION_TICKS);
      partitions.push(partition);
      ({ tick } = firstRecord.get((partition + 1) * PARTITION_TICKS, last)!);
    }
    return partitions;
  }

  /** If thinning has removed part of the floodplain at a time, returns the end of that time's partition, which has all of its own. */
  nearestWithFloodplain(wanted: ArchiveTime): ArchiveTime {
    const start = Math.floor(wanted.tick / PARTITION_TICKS) * PARTITION_TICKS;
    const needsPrevious = start > 0 && wanted.tick - FLOODPLAIN_MEMORY < start;
    if (!needsPrevious || this.partitionsBetween(start - PARTITION_TICKS, start - 1).length > 0) return wanted;
    return this.scar("AND tick < ? ORDER BY tick DESC", start + PARTITION_TICKS)!;
  }

  /** All that a picture of one tick needs. With a `filler`, its ground is up to date. The work is bounded, whatever the size of the archive. */
  historyAt(
    tick: number,
    { withRelics = true, filler }: { withRelics?: boolean; filler?: GroundFiller } = {},
  ): RecentHistory {
    const occupancy = this.#storedOccupancy(tick);
    const stored = this.records(Math.min(occupancy.tick, tick - FLOODPLAIN_MEMORY), tick);
    const records = filler ? [...filler.fill(stored), ...filler.catchUp()] : [...stored];
    const clearedAt = this.clearedAt(tick);
    const lakesBetween = (after: number, until: number): ChannelRecord[] => [
      ...this.lines("lake", Math.max(after, clearedAt ?? after), until),
    ];
    const relics = withRelics ? advanceRelics([], 0, records.at(-1)?.tick ?? tick, lakesBetween) : [];
    return new RecentHistory({ occupancy, records, relics, clearedAt, realRiver: this.realRiverAt(tick) });
  }

  /** Uses the latest valid checkpoint, after skipping some. With none left, there is only the floodplain. */
  resumeState(skipCheckpoints = 0): ResumeState | undefined {
    if (!this.end) return undefined;
    const end = { ...this.end, firstTime: this.firstScarFrom()?.time };
    const history = this.historyAt(end.tick);
    const sql = "SELECT state FROM checkpoints ORDER BY tick DESC LIMIT -1 OFFSET ?";
    for (const row of this.rows<{ state: Uint8Array }>(sql, skipCheckpoints)) {
      const checkpoint = decodeCheckpoint(row.state);
      const before = checkpoint?.show.beforeScenes;
      if (checkpoint)
        return { ...end, history, checkpoint, historyBeforeScenes: before && this.historyAt(before.tick) };
    }
    return { ...end, history };
  }

  protected forgetSpans(): void {
    this.#spans = undefined;
  }

  #readLine({ kind, tick, time, aspect, width, swell, years, blob }: RecordRow): ChannelRecord[] {
    const points = decodePoints(blob);
    return points ? [this.#corrected({ kind, tick, time, aspect, width, swell, years, points } as ChannelRecord)] : [];
  }

  #corrected<Row extends ArchiveTime>(row: Row): Row {
    const moved =
      this.spans && this.#movedSpans.find((span) => row.tick >= span.firstTick && row.tick <= span.lastTick);
    return { ...row, time: row.time + (moved?.correction ?? 0) };
  }

  #firstScarIn(spans: CorrectedSpan[], from: number, until: number, order: "ASC" | "DESC"): ArchiveTime | undefined {
    // "+tick" makes SQLite use the index on time.
    const fragment = `AND time BETWEEN ? AND ? AND +tick BETWEEN ? AND ? ORDER BY time ${order}`;
    for (const { firstTick, lastTick, firstTime, lastTime, correction } of spans) {
      const times = [Math.max(from - correction, firstTime), Math.min(until - correction, lastTime)];
      const scar = this.scar(fragment, ...times, firstTick, lastTick);
      if (scar) return scar;
    }
    return undefined;
  }

  /** The latest undamaged occupancy grid at or before a tick. */
  #storedOccupancy(tick: number): OccupancyGrid {
    const sql = "SELECT tick, columns, rows, counts FROM runs WHERE run <= ? AND tick <= ? ORDER BY run DESC";
    type Row = Omit<OccupancyGrid, "counts"> & { counts: Uint8Array };
    for (const row of this.rows<Row>(sql, Math.floor(tick / PARTITION_TICKS), tick)) {
      const counts = decodeOccupancy(row.counts, row.columns * row.rows);
      if (counts) return { ...row, counts };
    }
    return emptyOccupancy();
  }
}

type RecordRow = Omit<ChannelRecord, "kind" | "points"> & {
  kind: HistoryRecord["kind"];
  blob: Uint8Array;
  structures: Uint8Array | null;
};

const SELECT_LINES = `SELECT tick, id, kind, points AS blob, time, aspect, width, swell, structures,
  coalesce(years, tick * ${YEARS_PER_FORMAT_1_TICK}) AS years FROM strata WHERE tick > ?1 AND tick <= ?2`;

/** Within a tick, new land and a new look come first, and a new river just before the last scar, since any other is of the old river. */
const SELECT_RECORDS = `${SELECT_LINES}
  UNION ALL SELECT tick, CASE kind WHEN 'land' THEN -1 WHEN 'look' THEN 0 ELSE 1e18 END, kind, body, 0, 0, 0, 0, NULL, 0 FROM records WHERE tick > ?1 AND tick <= ?2
  UNION ALL SELECT tick, coalesce((SELECT max(id) - 0.5 FROM strata WHERE tick = river_starts.tick AND kind = 'scar'), 1e17),
    'river', NULL, 0, 0, 0, 0, NULL, 0 FROM river_starts WHERE tick > ?1 AND tick <= ?2
  ORDER BY 1, 2`;

const SELECT_SPANS = `SELECT first_tick AS firstTick, last_tick AS lastTick, first_time AS firstTime, last_time AS lastTime
  FROM clock_spans`;

/** Opens a file, asks one question of it, and closes it. */
export function readArchive<Result>(file: string, query: (archive: ArchiveReader) => Result, options = {}): Result {
  const archive = ArchiveReader.open(file, options);
  try {
    return query(archive);
  } finally {
    archive.close();
  }
}

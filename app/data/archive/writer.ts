import { isDeepStrictEqual } from "node:util";
import { STEPS_PER_UNIT } from "#core/history/lines.ts";
import { type HistoryRecord, isLine, shiftRecord } from "#core/history/records.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import type { Batch } from "#core/show/batches.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { formatDay } from "#app/system/time/dates.ts";
import type { HoursChange } from "#app/wall/schedule/hours.ts";
import { decode, encode, packNumbers } from "../codec.ts";
import { type ClockSpan, continuesSpan } from "./clock-spans.ts";
import { migrate, PARTITION_TICKS } from "./format.ts";
import { ArchiveReader, type ArchiveTime, BUSY_TIMEOUT_MS } from "./reader.ts";
import { DatabaseSync, type SQLInputValue, transaction } from "./sqlite.ts";

export const CHECKPOINTS_KEPT = 12;

/** The one connection that adds to an archive. */
export class ArchiveWriter extends ArchiveReader {
  static override open(file: string): ArchiveWriter {
    const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
    try {
      migrate(database);
      return new ArchiveWriter(database);
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /** Once this returns, the batch would survive a power cut. `timeZone` decides which day each partition is in. */
  append(batch: Batch, timeZone = ""): void {
    const end = this.end ?? { tick: 0, time: NaN };
    // A paused show sends only its checkpoint, and a batch is sent again if the answer to it was lost.
    if (batch.time === end.time && batch.tick === end.tick && batch.checkpoint) this.#addCheckpoint(batch);
    if (batch.time === end.time || batch.tick === batch.after) return;
    // A show that started without its archive counts ticks from 0. Its records go after what is here, but its
    // checkpoints are dropped, so that the archived river is the one that resumes.
    const shift = Math.max(0, end.tick - batch.after);
    const lastTick = batch.tick + shift;
    this.forgetSpans();
    transaction(this.database, () => {
      for (const record of batch.records) this.#addRecord(shiftRecord(record, shift));
      let number = this.cutoffsUntil();
      for (const { tick, time, at, length, visitor } of batch.cutoffs) {
        const lengths = [...at, length].map((value) => Math.round(value * STEPS_PER_UNIT));
        this.#insert("cutoffs", tick + shift, ++number, time, ...lengths, Number(visitor));
      }
      for (const { tick, time, seconds, touches, tools, language } of batch.visits)
        this.#insert(
          "visits",
          tick + shift,
          time,
          seconds,
          touches,
          tools.town,
          tools.levee,
          tools.dig,
          tools.flood,
          language,
          tools.stone,
          tools.trees,
        );
      const dated = [...batch.records.filter(isLine), ...batch.cutoffs, batch].toSorted((a, b) => a.tick - b.tick);
      const span = this.#extendSpans(dated.map(({ tick, time }) => ({ tick: tick + shift, time })));
      this.#addToHourlyUse(batch, span);
      const firstPartition = Math.floor(end.tick / PARTITION_TICKS);
      for (const partition of this.partitionsBetween(firstPartition * PARTITION_TICKS, lastTick))
        if (lastTick >= (partition + 1) * PARTITION_TICKS) this.#closePartition(partition, timeZone);
      if (batch.checkpoint && shift === 0) this.#addCheckpoint(batch);
    });
  }

  /** Does nothing if they are the hours that were recorded last. */
  addHours({ time, hours }: HoursChange): void {
    const last = this.row<{ hours: Uint8Array }>("SELECT hours FROM opening_hours ORDER BY id DESC LIMIT 1");
    if (!isDeepStrictEqual(last && decode(last.hours), hours))
      this.#insert("opening_hours", null, this.end?.tick ?? 0, time, encode(hours));
  }

  /** Moves the write-ahead log into the file, so that a copy of the file alone is whole. A reader can prevent that. */
  emptyLog(): boolean {
    return this.row<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")!.busy === 0;
  }

  #insert(table: string, ...values: SQLInputValue[]): void {
    this.database.prepare(`REPLACE INTO ${table} VALUES (${values.map(() => "?").join()})`).run(...values);
  }

  #addRecord(record: HistoryRecord): void {
    const { tick, kind, ...body } = record;
    if (isLine(record)) {
      const { time, aspect, width, swell, points, years } = record;
      return this.#insert("strata", null, tick, time, kind, aspect, width, swell, packNumbers(points), years, null);
    }
    if (record.kind === "river") return this.#insert("river_starts", tick, this.#addRealRiver(tick, record.realRiver));
    if (record.kind === "look" && isDeepStrictEqual(record.settings, this.lookAt(Infinity))) return;
    if (record.kind === "land") {
      const { realRiver, clearedAt = null } = record.history;
      this.#insert("land_changes", tick, this.#addRealRiver(tick, realRiver), clearedAt);
    }
    this.#insert("records", null, tick, kind, encode(body));
  }

  /** Returns the key of the river's description, or null for an invented river. */
  #addRealRiver(tick: number, realRiver: RealRiver | undefined): number | null {
    if (!realRiver) return null;
    const description = encode(realRiver);
    const sql = "SELECT tick FROM real_rivers WHERE tick = (SELECT max(tick) FROM real_rivers) AND description = ?";
    const same = this.row<{ tick: number }>(sql, description);
    if (!same) this.#insert("real_rivers", tick, description);
    return same?.tick ?? tick;
  }

  /** Returns the latest span. */
  #extendSpans(readings: ArchiveTime[]): ClockSpan {
    let span = this.lastSpan;
    for (const { tick, time } of readings) {
      span =
        span && continuesSpan(span, tick, time)
          ? { ...span, lastTick: tick, lastTime: time }
          : { firstTick: tick, firstTime: time, lastTick: tick, lastTime: time };
      this.#insert("clock_spans", span.firstTick, span.firstTime, span.lastTick, span.lastTime);
    }
    return span!;
  }

  #addToHourlyUse({ after, tick, time, sinuosity, cutoffs, touches }: Batch, span: ClockSpan): void {
    const { touch = 0, osc = 0, tuio = 0 } = touches;
    const sql = `INSERT INTO hourly_use VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
      sinuosity = (sinuosity * ticks + excluded.sinuosity * excluded.ticks) / (ticks + excluded.ticks),
      ticks = ticks + excluded.ticks, cutoffs = cutoffs + excluded.cutoffs,
      touch = touch + excluded.touch, osc = osc + excluded.osc, tuio = tuio + excluded.tuio`;
    const hour = Math.floor(time / HOUR_MS);
    this.database.prepare(sql).run(span.firstTick, hour, tick - after, sinuosity, cutoffs.length, touch, osc, tuio);
  }

  /** Stores the occupancy grid as it was at the end of a partition. */
  #closePartition(partition: number, timeZone: string): void {
    const { occupancy, records } = this.historyAt((partition + 1) * PARTITION_TICKS - 1, { withRelics: false });
    const { tick, columns, rows, counts } = occupancy;
    const time = records.findLast(isLine)?.time ?? this.end!.time;
    this.#insert("runs", partition, tick, time, formatDay(time, timeZone), columns, rows, packNumbers(counts));
  }

  #addCheckpoint({ tick, time, checkpoint }: Batch): void {
    const latest = this.row<{ slot: number; tick: number }>(
      "SELECT slot, tick FROM checkpoints ORDER BY tick DESC LIMIT 1",
    );
    const slot = latest?.tick === tick ? latest.slot : ((latest?.slot ?? -1) + 1) % CHECKPOINTS_KEPT;
    this.#insert("checkpoints", slot, tick, time, encode(checkpoint));
  }
}

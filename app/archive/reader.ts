import { existsSync } from "node:fs";
import { DatabaseSync, type SQLInputValue } from "./sqlite.ts";
import { Refusal } from "../../config/change.ts";
import type { Resumption } from "../../renderer/show/batches.ts";
import { type DeepTime, noDeepTime } from "../../renderer/show/deep-time.ts";
import { Past, WINDOW } from "../../renderer/show/past.ts";
import type { RecordedCutoff } from "../../renderer/show/recorder.ts";
import type { Checkpoint } from "../../renderer/show/show.ts";
import { QUANTA, type Stratum } from "../../renderer/show/strata.ts";
import { unpackJson, unpackNumbers } from "./codec.ts";
import { MIGRATIONS, versionOf } from "./format.ts";

/** The record is kept or thinned in runs, each as long as a floodplain needs. */
export const RUN = WINDOW;
export const BUSY_TIMEOUT_MS = 5000;

export interface Moment {
  tick: number;
  time: number;
}

/** The questions that can be put to an archive. */
export class Reader {
  constructor(readonly database: DatabaseSync) {}

  /** A view of the file as it is now, which a running show's writes do not disturb. */
  static open(file: string): Reader {
    if (!existsSync(file)) throw new Refusal("there is no such file");
    const database = new DatabaseSync(file, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
    try {
      database.exec("BEGIN");
      const version = versionOf(database);
      if (version === 0) throw new Refusal("it is empty");
      if (version < MIGRATIONS.length) throw new Refusal("it has an older format. Run the show once to upgrade it");
      return new Reader(database);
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

  /** The first scar at or after a time. */
  firstFrom(time = -Infinity): Moment | undefined {
    return this.row("SELECT tick, time FROM strata WHERE time >= ? AND kind = 'scar' ORDER BY time LIMIT 1", time);
  }

  /** The last scar at or before a time. */
  lastUntil(time = Infinity): Moment | undefined {
    return this.row("SELECT tick, time FROM strata WHERE time <= ? AND kind = 'scar' ORDER BY time DESC LIMIT 1", time);
  }

  /** Where the latest batch ended. */
  get end(): Moment | undefined {
    return this.row("SELECT tick, time FROM checkpoints ORDER BY tick DESC LIMIT 1");
  }

  /** Those later than one tick, up to and including another, oldest first. */
  *strata(after: number, until: number): Generator<Stratum> {
    const sql = "SELECT kind, tick, time, aspect, width, swell, points FROM strata WHERE tick > ? AND tick <= ?";
    for (const row of this.rows<Omit<Stratum, "points"> & { points: Uint8Array }>(
      `${sql} ORDER BY tick, id`,
      after,
      until,
    ))
      yield { ...row, points: unpackNumbers(row.points, Int16Array) };
  }

  /** `number` counts the archive's cutoffs from 1. */
  *cutoffs(after: number, until: number): Generator<RecordedCutoff & { number: number }> {
    type Row = Record<"tick" | "number" | "time" | "x" | "y" | "length" | "visitor", number>;
    const rows = this.rows<Row>(
      "SELECT * FROM cutoffs WHERE tick > ? AND tick <= ? ORDER BY tick, number",
      after,
      until,
    );
    for (const { x, y, length, visitor, ...rest } of rows)
      yield { ...rest, at: [x / QUANTA, y / QUANTA], length: length / QUANTA, visitor: visitor === 1 };
  }

  cutoffsUntil(tick = Infinity): number {
    const sql = "SELECT number FROM cutoffs WHERE tick <= ? ORDER BY tick DESC, number DESC LIMIT 1";
    return this.row<{ number: number }>(sql, tick)?.number ?? 0;
  }

  /** The runs that hold any strata between two ticks. */
  runsBetween(first: number, last: number): number[] {
    const runs: number[] = [];
    const next = this.database.prepare("SELECT min(tick) AS tick FROM strata WHERE tick >= ? AND tick <= ?");
    for (let { tick } = next.get(first, last)!; typeof tick === "number";) {
      runs.push(Math.floor(tick / RUN));
      ({ tick } = next.get((runs[runs.length - 1] + 1) * RUN, last)!);
    }
    return runs;
  }

  /** Where the run before has been thinned away, only a run's end has all its floodplain: that is given instead. */
  withFloodplain(moment: Moment): Moment {
    const start = Math.floor(moment.tick / RUN) * RUN;
    if (start === 0 || this.runsBetween(start - RUN, start - 1).length > 0) return moment;
    const sql = "SELECT tick, time FROM strata WHERE tick < ? AND kind = 'scar' ORDER BY tick DESC LIMIT 1";
    return this.row<Moment>(sql, start + RUN)!;
  }

  /** All that a picture of a moment needs. The work is the same however long the show has run. */
  pastAt(tick: number): Past {
    const sql = "SELECT tick, columns, rows, counts FROM runs WHERE run <= ? AND tick <= ? ORDER BY run DESC LIMIT 1";
    const row = this.row<Omit<DeepTime, "counts"> & { counts: Uint8Array }>(sql, Math.floor(tick / RUN), tick);
    const deep = row ? { ...row, counts: unpackNumbers(row.counts, Uint32Array) } : noDeepTime();
    return new Past({ deep, strata: [...this.strata(tick - WINDOW, tick)] });
  }

  /** `passedOver` counts back through the ring of checkpoints. Past its end there is only the floodplain. */
  resumption(passedOver = 0): Resumption | undefined {
    const { end } = this;
    if (!end) return undefined;
    const sql = "SELECT state FROM checkpoints ORDER BY tick DESC LIMIT 1 OFFSET ?";
    const row = this.row<{ state: Uint8Array }>(sql, passedOver);
    return { ...end, past: this.pastAt(end.tick), checkpoint: row && (unpackJson(row.state) as Checkpoint) };
  }
}

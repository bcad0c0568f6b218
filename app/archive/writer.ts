import { DatabaseSync, type SQLInputValue } from "./sqlite.ts";
import { lightFormat } from "date-fns/lightFormat";
import type { Batch } from "../../renderer/show/batches.ts";
import { QUANTA } from "../../renderer/show/strata.ts";
import { packJson, packNumbers } from "./codec.ts";
import { migrate, transaction } from "./format.ts";
import { BUSY_TIMEOUT_MS, Reader, RUN } from "./reader.ts";

export const CHECKPOINTS = 12;
export const HOUR_MS = 3_600_000;

/** The one connection that adds to an archive. */
export class Writer extends Reader {
  /** Added to the ticks of a show that had to start without its archive, so that they follow what is there. */
  shift = 0;

  static override open(file: string): Writer {
    const database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
    try {
      migrate(database);
      return new Writer(database);
    } catch (error) {
      database.close();
      throw error;
    }
  }

  /** When this returns, the batch would survive a power cut. One that is here already is skipped. */
  append(batch: Batch): void {
    const end = this.end ?? { tick: 0, time: 0 };
    if (end.tick === batch.tick + this.shift && end.time === batch.time) return;
    if (batch.after + this.shift < end.tick) this.shift = Math.ceil((end.tick - batch.after) / RUN) * RUN + RUN;
    const place = ({ tick, time }: { tick: number; time: number }): [number, number] => [
      tick + this.shift,
      Math.max(time, end.time),
    ];
    transaction(this.database, () => {
      for (const stratum of batch.strata) {
        const { kind, aspect, width, swell, points } = stratum;
        this.#insert("strata", null, ...place(stratum), kind, aspect, width, swell, packNumbers(points));
      }
      let number = this.cutoffsUntil();
      for (const cutoff of batch.cutoffs) {
        const [tick, time] = place(cutoff);
        const measures = [...cutoff.at, cutoff.length].map((value) => Math.round(value * QUANTA));
        this.#insert("cutoffs", tick, ++number, time, ...measures, Number(cutoff.visitor));
      }
      const [tick, time] = place(batch);
      this.#tally(batch, time);
      if (Math.floor(tick / RUN) > Math.floor(end.tick / RUN)) this.#closeRun(Math.floor(end.tick / RUN), time);
      const latest = this.row<{ slot: number }>("SELECT slot FROM checkpoints ORDER BY tick DESC LIMIT 1");
      this.#insert("checkpoints", ((latest?.slot ?? -1) + 1) % CHECKPOINTS, tick, time, packJson(batch.checkpoint));
    });
  }

  #insert(table: "strata" | "cutoffs" | "runs" | "checkpoints", ...values: SQLInputValue[]): void {
    this.database.prepare(`REPLACE INTO ${table} VALUES (${values.map(() => "?").join()})`).run(...values);
  }

  /** Touches are kept only as counts by the hour, which say nothing of any one visitor. */
  #tally({ after, tick, sinuosity, cutoffs, touches: { touch = 0, osc = 0, tuio = 0 } }: Batch, time: number): void {
    const sql = `INSERT INTO hours VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
      sinuosity = (sinuosity * ticks + excluded.sinuosity * excluded.ticks) / (ticks + excluded.ticks),
      ticks = ticks + excluded.ticks, cutoffs = cutoffs + excluded.cutoffs,
      touch = touch + excluded.touch, osc = osc + excluded.osc, tuio = tuio + excluded.tuio`;
    this.database
      .prepare(sql)
      .run(Math.floor(time / HOUR_MS), tick - after, sinuosity, cutoffs.length, touch, osc, tuio);
  }

  /** Keeps deep time as it stood at the end of a run. */
  #closeRun(run: number, now: number): void {
    const { deep, strata } = this.pastAt((run + 1) * RUN - 1);
    const time = strata.at(-1)?.time ?? now;
    const day = lightFormat(time, "yyyy-MM-dd");
    this.#insert("runs", run, deep.tick, time, day, deep.columns, deep.rows, packNumbers(deep.counts));
  }
}

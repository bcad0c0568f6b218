import { unpackJson, unpackNumbers } from "./codec.ts";
import { Damage } from "./format.ts";
import { Reader } from "./reader.ts";

/** Reads every byte of an archive. Throws at the first thing that is wrong, and reports progress from 0 to 1. */
export function verify(file: string, progress: (done: number) => void = () => {}): void {
  const archive = Reader.open(file);
  try {
    const { integrity_check: verdict } = archive.row<{ integrity_check: string }>("PRAGMA integrity_check(1)")!;
    if (verdict !== "ok") throw new Damage(verdict.replaceAll("\n", " "));
    const end = archive.end?.tick ?? 0;
    let time = 0;
    for (const stratum of archive.strata(-1, Infinity)) {
      const { tick, points } = stratum;
      if (points.length < 3 || points.length % 3 !== 0) throw new Damage(`the line at tick ${tick} is incomplete`);
      if (stratum.time < time || tick > end) throw new Damage(`the record is out of order at tick ${tick}`);
      time = stratum.time;
      progress(tick / end);
    }
    for (const row of archive.rows<{ run: number; cells: number; counts: Uint8Array }>(
      "SELECT run, columns * rows AS cells, counts FROM runs",
    )) {
      if (unpackNumbers(row.counts, Uint32Array).length !== row.cells)
        throw new Damage(`the deep time of run ${row.run} is incomplete`);
    }
    for (const { state } of archive.rows<{ state: Uint8Array }>("SELECT state FROM checkpoints")) unpackJson(state);
    if (archive.row<{ count: number }>("SELECT count(*) AS count FROM cutoffs")!.count !== archive.cutoffsUntil())
      throw new Damage("some cutoffs are missing");
  } finally {
    archive.close();
  }
}

import { cpSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { archivePath } from "#app/data/archive/files.ts";
import { PARTITION_TICKS, SPARE_KEYFRAME } from "#app/data/archive/format.ts";
import { archiveBudgetBytes, bytesUsed, thinArchive } from "#app/data/archive/disk-budget.ts";
import { ArchiveWriter } from "#app/data/archive/writer.ts";
import { findPeriod, floodplainPeriod } from "#app/data/export/period.ts";
import { launchShow } from "#support/app.js";
import { batchesOf, fill, OPENING_DAY, read } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { expectAtMost } from "#support/goals.js";
import { framesOf, median } from "#support/measures.js";

const HOUR = 6 * PARTITION_TICKS;
const HOURS = 365 * 24;

/** Repeats a real hour for a year. Runs and keyframes that thinning would take first are never written; it takes the rest itself. */
function stretchToAYear(folder) {
  const archive = ArchiveWriter.open(archivePath(folder));
  const { database } = archive;
  database.exec(`PRAGMA synchronous = OFF; BEGIN;
    CREATE TEMP TABLE hour_records AS SELECT * FROM records WHERE tick < ${HOUR}; DELETE FROM records WHERE tick = ${HOUR};
    CREATE TEMP TABLE hour AS SELECT * FROM strata WHERE tick < ${HOUR}; DELETE FROM strata WHERE tick = ${HOUR}`);
  const later = `:hour * ${HOUR}`;
  const clock = "time + :hour * 3600000";
  const copyRun = [
    `INSERT INTO strata SELECT NULL, tick + ${later}, ${clock}, kind, aspect, width, swell, points, years, structures FROM hour WHERE tick / ${PARTITION_TICKS} = :run`,
    `INSERT INTO records SELECT NULL, tick + ${later}, kind, body FROM hour_records
      WHERE tick / ${PARTITION_TICKS} = :run AND (:hour >= ${HOURS - 48} OR NOT ${SPARE_KEYFRAME})`,
    `INSERT INTO runs SELECT run + :hour * 6, tick + ${later}, ${clock}, date((${clock}) / 1000, 'unixepoch'), columns, rows, counts FROM runs WHERE run = :run`,
  ].map((sql) => database.prepare(sql));
  const copyCutoffs = database.prepare(
    `INSERT INTO cutoffs SELECT tick + ${later}, number + :hour * ${archive.cutoffsUntil()}, ${clock}, x, y, length, visitor FROM cutoffs WHERE tick <= ${HOUR}`,
  );
  for (let hour = 1; hour < HOURS; hour++) {
    copyCutoffs.run({ hour: BigInt(hour) });
    for (let run = 0; run < 6; run++) {
      if ((6 * hour + run) % 8 === 0 || hour >= HOURS - 48)
        for (const copy of copyRun) copy.run({ hour: BigInt(hour), run: BigInt(run) });
    }
    if (hour % 500 === 0) database.exec("COMMIT; BEGIN");
  }
  database.exec(
    `UPDATE checkpoints SET tick = tick + ${(HOURS - 1) * HOUR}, time = time + ${(HOURS - 1) * 3_600_000};
    UPDATE clock_spans SET last_tick = last_tick + ${(HOURS - 1) * HOUR}, last_time = last_time + ${(HOURS - 1) * 3_600_000};
    COMMIT`,
  );
  expect(thinArchive(archive, archiveBudgetBytes(8), Infinity)).toBe(true);
  const figures = { yearGb: bytesUsed(archive) / 1e9, runsKept: archive.partitionsBetween(0, Infinity).length };
  archive.close();
  return figures;
}

test("a year's archive starts, draws and is searched as fast as an hour's", async () => {
  const [hour, year] = [scratchFolder(), scratchFolder()];
  fill(hour, batchesOf(3600, { changes: { "show.loop_minutes": 10 }, visited: false }));
  const mbADay =
    (24 *
      read(
        hour,
        (archive) => archive.row("SELECT sum(pgsize) AS bytes FROM dbstat WHERE name != 'checkpoints'").bytes,
      )) /
    1e6;
  cpSync(hour, year, { recursive: true });
  const figures = { mbADay, ...stretchToAYear(year) };
  expect(3 * statSync(archivePath(year)).size).toBeLessThan(8e9);

  figures.slowestReachMs = read(year, (archive) =>
    Math.max(
      ...Array.from({ length: 365 }, (_, day) => {
        const start = performance.now();
        const { last } = floodplainPeriod(
          archive,
          findPeriod(archive, { at: new Date(OPENING_DAY + (day + 0.37) * 86_400_000).toISOString() }),
        );
        expect(archive.historyAt(last.tick).records.length).toBeGreaterThanOrEqual(600);
        return performance.now() - start;
      }),
    ),
  );

  const runs = new Map([hour, year].map((folder) => [folder, []]));
  for (let round = 0; round < 5; round++) {
    for (const [folder, found] of runs) {
      const start = Date.now();
      // A flood costs several times a calm frame, and would fall in one show's seconds and not the other's.
      const show = await launchShow({ folder, settings: { "river.flood_minutes": 0, "show.replay_minutes": 0 } });
      const startUp =
        (await show
          .page("view")
          .evaluate(() => performance.timeOrigin + performance.getEntriesByName("first frame")[0].startTime)) - start;
      await show.runFor(round === 0 ? 35 * 60 : 300);
      found.push({ startUp, ...(await framesOf(show, 8)) });
      await show.close();
    }
  }
  const ratio = (name) =>
    median(runs.get(year).map((one) => one[name])) / median(runs.get(hour).map((one) => one[name]));
  console.table({ ...figures, startUpRatio: ratio("startUp"), frameCostRatio: ratio("cpu") });
  expectAtMost("Start-up", ratio("startUp"), { goal: 1.2, guard: 1.2 });
  expectAtMost("A frame", ratio("cpu"), { goal: 1.2, guard: 1.2 });
  expect(figures.slowestReachMs).toBeLessThan(1000);
});

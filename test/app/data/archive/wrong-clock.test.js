import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { correctSpans, spanStart } from "#app/data/archive/clock-spans.ts";
import { summarise } from "#app/data/archive/console-queries.ts";
import { archivePath } from "#app/data/archive/files.ts";
import { findPeriod } from "#app/data/export/period.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "#app/system/time/clock.ts";
import { batchesOf, fill, OPENING_DAY, read, storeFor } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";

/** A jump is known only to have happened between two scars. */
const SCAR_INTERVAL_MS = 1000;
const YEAR_MS = 365 * DAY_MS;
const BATCHES = [...batchesOf(60)];
const iso = (time) => new Date(time).toISOString();

/** The same batches, as a clock would have dated them that was off by `errorAt(tick)`. */
function misdated(errorAt) {
  const redate = (dated) => ({ ...dated, time: dated.time + errorAt(dated.tick) });
  return BATCHES.map((batch) => ({
    ...redate(batch),
    records: batch.records.map(redate),
    cutoffs: batch.cutoffs.map(redate),
  }));
}

function expectTrueDates(archive, toleranceMs) {
  for (const { tick, time } of [...archive.lines("scar", -1, Infinity), ...archive.cutoffs(0, Infinity)])
    expect(Math.abs(time - Math.round(OPENING_DAY + (1000 * tick) / 60))).toBeLessThanOrEqual(toleranceMs);
  const { first, last } = findPeriod(archive, { since: iso(OPENING_DAY + 50_000), until: iso(OPENING_DAY + 55_000) });
  expect([first.tick, Math.floor(last.tick / 60)]).toEqual([3000, 55]);
}

test.each([
  ["a year ahead for six seconds", YEAR_MS, 1000, 1360],
  ["a year behind for six seconds", -YEAR_MS, 1000, 1360],
  ["an hour ahead", HOUR_MS, 1000, 2000],
  ["ten minutes behind", -10 * MINUTE_MS, 1000, 2000],
  ["at 1970", -OPENING_DAY, 1000, 2000],
  ["a year ahead from the very first start", YEAR_MS, 0, 360],
])("a clock that is %s leaves no trace once it is right", (_, error, from, until) => {
  const folder = scratchFolder();
  fill(
    folder,
    misdated((tick) => (tick >= from && tick < until ? error : 0)),
  );
  read(folder, (archive) => {
    expectTrueDates(archive, SCAR_INTERVAL_MS);
    expect(summarise(archive).hours).toMatchObject([{ time: OPENING_DAY, minutes: 1 }]);
  });
});

test("while the clock is behind, the minute just run is found by that clock, and staff are told", async () => {
  const folder = scratchFolder();
  const store = storeFor(folder);
  for (const batch of misdated((tick) => (tick > 1800 ? -YEAR_MS : 0))) await store.add(batch);
  expect(store.problems.clock).toMatch(/Check the date and time/);
  expect(
    read(folder, (archive) => findPeriod(archive, { since: iso(OPENING_DAY - YEAR_MS + 50_000) }).first.tick),
  ).toBe(3000);
});

test("a clock that falls behind just before closing does not redate all that came before", () => {
  const folder = scratchFolder();
  fill(
    folder,
    misdated((tick) => (tick > 3000 ? -YEAR_MS : 0)),
  );
  expect(read(folder, (archive) => archive.firstScarFrom().time)).toBeGreaterThanOrEqual(OPENING_DAY);
});

test("an archive that the first release dated a year ahead is right again after the next start", async () => {
  const folder = scratchFolder();
  copyFileSync(join(import.meta.dirname, "samples", "format-1.sqlite"), archivePath(folder));
  const { from, times } = read(folder, (archive) => ({
    from: archive.resumeState(),
    times: Array.from(archive.lines("scar", -1, Infinity), ({ time }) => time),
  }));
  const database = new DatabaseSync(archivePath(folder));
  for (const table of ["strata", "cutoffs", "checkpoints"])
    database.exec(`UPDATE ${table} SET time = time + ${YEAR_MS} WHERE tick > ${from.tick - 1200}`);
  database.close();

  const store = storeFor(folder);
  await store.add(batchesOf(5, { from }).next().value);
  const repaired = read(folder, (archive) => Array.from(archive.lines("scar", -1, from.tick), ({ time }) => time));
  expect(Math.max(...repaired.map((time, i) => Math.abs(time - times[i])))).toBeLessThanOrEqual(1000);
});

test("among nightly closings, any one spell of a wrong clock is corrected, and no other date moves", () => {
  const property = fc.property(
    fc.integer({ min: 0, max: 9 }),
    fc.integer({ min: 1, max: 200 }),
    fc.integer({ min: 1, max: 200 }),
    fc.integer({ min: 3, max: 600_000 }),
    fc.boolean(),
    (day, startMinute, minutes, errorMinutes, isAhead) => {
      const error = (isAhead ? 1 : -1) * errorMinutes * MINUTE_MS;
      const parts = Array.from({ length: 10 }, (_, i) => {
        const at = (minute) => i * DAY_MS + minute * MINUTE_MS;
        const [from, until] = [at(startMinute), at(startMinute + minutes)];
        return i === day
          ? [
              [at(0), from, 0],
              [from, until, error],
              [until, at(480), 0],
            ]
          : [[at(0), at(480), 0]];
      }).flat();
      const spans = correctSpans(parts.map(([from, until, off]) => ({ firstTime: from + off, lastTime: until + off })));
      expect(spans.map(spanStart)).toEqual(parts.map(([from]) => from));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

// It takes about 25 minutes. Set PRINTS to a folder to keep the prints.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { relicSamples } from "#core/history/relics.ts";
import { ticks } from "#core/basics/ticks.ts";
import { cli } from "#support/app.js";
import { batchesOf, fill, OPENING_DAY } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { Picture } from "#support/pixels.js";

const DAYS = [1, 7, 20, 200];
const DAY = ticks(86_400);
const BATCH = ticks(5);

/** A batch moved to another place in the exhibition. */
function movedTo(after, batch) {
  const dated = ({ tick }) => {
    const moved = tick - batch.after + after;
    return { tick: moved, time: OPENING_DAY + Math.round((moved * 1000) / 60) };
  };
  const records = batch.records.map((record) => ({ ...record, ...dated(record) }));
  return { ...batch, ...dated(batch), after, records, cutoffs: [], checkpoint: undefined };
}

/**
 * The stretches of a long exhibition that its prints depend on. Each is a different stretch of one real run, except for
 * the ten minutes before each print, which are always the same. So the prints can differ only in their longer past.
 */
function* exhibition() {
  const run = batchesOf(Infinity, { changes: { "show.loop_minutes": 10, "show.replay_minutes": 0 }, visited: false });
  const lastMinutes = Array.from({ length: 200 }, () => run.next().value).slice(-121);
  const samples = DAYS.flatMap((day) => relicSamples(day * DAY));
  const starts = new Set(samples.flatMap(({ after }) => Array.from({ length: 24 }, (_, i) => after + 1 + i * BATCH)));
  const fixed = new Map(DAYS.flatMap((day) => lastMinutes.map((batch, i) => [day * DAY + (i - 120) * BATCH, batch])));
  for (const after of [...new Set([...starts, ...fixed.keys()])].toSorted((a, b) => a - b))
    yield movedTo(after, fixed.get(after) ?? run.next().value);
}

test("prints of days 1, 7, 20 and 200 differ, though their last ten minutes are the same", async () => {
  const folder = scratchFolder();
  fill(folder, exhibition());
  const changed = {};
  // `lidar` shows only the ground, which is part of the last ten minutes.
  for (const look of ["aerial", "night", "survey"]) {
    const prints = [];
    for (const day of DAYS) {
      const file = join(process.env.PRINTS ?? folder, `${look}-day-${day}.png`);
      const at = new Date(OPENING_DAY + day * 86_400_000).toISOString();
      const options = ["--preset", look, "--at", at, "--width", "1920", "--set", "look.grain=0", "--out", file];
      expect(await cli(["export", "--data-dir", folder, ...options])).toMatchObject({ code: 0 });
      prints.push(new Picture(readFileSync(file)));
    }
    const shareChanged = (one, other) =>
      one.where((colour, x, y) => colour.some((value, i) => Math.abs(value - other.at(x, y)[i]) > 5)).length /
      (1920 * 1080);
    changed[look] = { "1 to 7": shareChanged(prints[0], prints[1]), "20 to 200": shareChanged(prints[2], prints[3]) };
  }
  console.table(changed);
  expect(Math.min(...Object.values(changed).flatMap(Object.values))).toBeGreaterThan(0.05);
});

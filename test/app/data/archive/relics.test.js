import { expect, test } from "vitest";
import { RecentHistory } from "#core/history/recent-history.ts";
import { relicSamples } from "#core/history/relics.ts";
import { ticks } from "#core/basics/ticks.ts";
import { batchesOf, fill, OPENING_DAY, read } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";

const DAY = ticks(86_400);

test("relics stay few, reach back over the whole exhibition, and never return once dropped", () => {
  const endsAt = (days) => relicSamples(days * DAY).map(({ until }) => until);
  let before = endsAt(1);
  for (const [earlier, days] of [
    [1, 2],
    [2, 7],
    [7, 20],
    [20, 200],
    [200, 365],
    [365, 1000],
  ]) {
    const ends = endsAt(days);
    expect(ends.length).toBeLessThanOrEqual(400);
    expect(ends.length).toBeGreaterThan(before.length);
    expect(before).toEqual(expect.arrayContaining(ends.filter((until) => until < earlier * DAY)));
    for (let tenth = 0; tenth < 10; tenth++)
      expect(ends.some((until) => Math.floor((10 * until) / (days * DAY)) === tenth)).toBe(true);
    before = ends;
  }
});

test("a running show keeps the same relics as are read back from its archive", { tags: ["slow"] }, () => {
  const folder = scratchFolder();
  // Only the last two minutes of every ten can give a relic, so the show runs only around those.
  const batches = [470, 1070].flatMap((seconds) => {
    const from = { tick: ticks(seconds), time: OPENING_DAY + 1000 * seconds, history: new RecentHistory() };
    return [...batchesOf(140, { from, visited: false })];
  });
  fill(folder, batches);
  const history = new RecentHistory();
  for (const { records } of batches) history.add(records);
  expect(history.relics.length).toBe(2);
  expect(read(folder, (archive) => archive.historyAt(ticks(1210)).relics)).toEqual(history.relics);
});

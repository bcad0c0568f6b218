// What a lesson's scenes replace comes back: when the lesson ends, and after a long stop during it or after it.
import { expect, test } from "vitest";
import { parseCommand } from "#core/commands/commands.ts";
import { PRESENTER_ACTOR } from "#core/events/actor.ts";
import { isLine } from "#core/history/records.ts";
import { BatchCutter } from "#core/show/batches.ts";
import { Show } from "#core/show/show.ts";
import { fill, read } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { coursesAroundCutoff, realRiverSettings } from "#support/made-river.js";
import { Visit } from "#support/visitors.js";

function wallOf({ landscape: { river, structures, years, isRealRiver }, history: { records, realRiver } }) {
  const land = records
    .filter(isLine)
    .map(({ kind, points }) => `${kind} ${points.reduce((sum, value) => sum + value)}`);
  return { line: river.centerline, towns: structures.shapes?.towns, years, isRealRiver, name: realRiver?.name, land };
}

test.each([
  ["a real river in a classroom", () => ({ setup: "classroom", changes: realRiverSettings(coursesAroundCutoff()[1]) })],
  ["a table's river and towns", () => ({ setup: "table" })],
])("%s is put back exactly, and no flood is overdue", { tags: ["slow"] }, (_, options) => {
  const visit = new Visit("a", { ...options(), seconds: 0 });
  const { show, simulation } = visit;
  const folder = scratchFolder();
  const cutter = new BatchCutter(show);
  let steps = 0;
  const run = (seconds) => {
    const batches = [];
    for (let tick = 0; tick < 60 * seconds; tick++) {
      visit.events.push(...simulation.step(1e12 + (1000 * ++steps) / 60).events);
      if (cutter.step()) batches.push(cutter.take());
    }
    fill(folder, [...batches, cutter.take()]);
  };
  const send = (type, args = {}) => simulation.router.submit(parseCommand(type, args), PRESENTER_ACTOR);
  const restarted = () => {
    const resumed = new Show(
      show.settings,
      16 / 9,
      read(folder, (archive) => archive.resumeState()),
    );
    resumed.catchUp(3_600_000, []);
    return wallOf(resumed);
  };

  run(70.5);
  send("pause", { paused: true });
  const before = wallOf(show);
  for (const name of ["straight", "town-at-risk"]) {
    send("scene", { name });
    run(4);
    send("pause", { paused: false });
    run(35);
  }
  expect(wallOf(show).line).not.toEqual(before.line);
  expect(restarted()).toEqual(before);

  const endedAt = show.tick;
  send("end-lesson");
  expect(wallOf(show)).toEqual(before);
  run(2);
  expect(visit.since(endedAt + 1, "flood").filter(({ phase }) => phase === "rising")).toEqual([]);
  expect(restarted()).toEqual(wallOf(show));
});

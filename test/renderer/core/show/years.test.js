import { expect, test } from "vitest";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { Show } from "#core/show/show.ts";
import { SENDER } from "#support/actors.js";
import { settingsWith } from "#support/settings.js";

/** Years that pass in each second, after the first two minutes. */
function yearsPerSecond(changes) {
  const simulation = new InProcessShow(
    settingsWith({ "river.flood_minutes": 0, "show.replay_minutes": 0, ...changes }),
  );
  const yearsAfter = (seconds) => Array.from({ length: 60 * seconds }, () => simulation.step().years).at(-1);
  const start = yearsAfter(120);
  return (yearsAfter(10) - start) / 10;
}

test(
  "a second is six or seven years, and the count follows the pace and the venue's own rate",
  { tags: ["slow"] },
  () => {
    const calm = yearsPerSecond();
    expect(calm).toBeGreaterThanOrEqual(6);
    expect(calm).toBeLessThanOrEqual(7);
    expect(yearsPerSecond({ "show.pace": 2 }) / calm).toBeCloseTo(2, 1);
    expect(yearsPerSecond({ "river.widths_per_year": 0.034 }) / calm).toBeCloseTo(0.5, 2);
  },
);

test("years carry on after a restart, stop in a pause, and begin again with a new river", () => {
  const simulation = new InProcessShow(settingsWith());
  for (let i = 0; i < 600; i++) simulation.step();
  const { show } = simulation;
  const resumed = new Show(show.settings, undefined, { tick: show.tick, checkpoint: show.save() });
  expect(resumed.landscape.years).toBe(show.landscape.years);
  simulation.router.submit({ type: "pause", paused: true }, SENDER);
  expect(simulation.step().years).toBe(resumed.landscape.years);
  simulation.router.submit({ type: "new" }, SENDER);
  expect(show.landscape.years).toBe(0);
});

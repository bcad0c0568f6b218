import { registerHooks } from "node:module";
import { expect, test } from "vitest";
import { expectAtMost } from "#support/goals.js";

// The widest wall that a setting allows has only four times the area, so that limit is raised as the source is loaded.
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.endsWith("/config/schemas.ts")) return loaded;
    return {
      ...loaded,
      source: Buffer.from(loaded.source)
        .toString()
        .replace(/MAX_ASPECT = \d+/, "MAX_ASPECT = 29"),
    };
  },
});
const { withValidSettings } = await import("#config/edit-settings.ts");
const { defaultsFor } = await import("#config/setups.ts");
const { FloatPool } = await import("#core/basics/float-pool.ts");
const { CONSOLE_ACTOR } = await import("#core/events/actor.ts");
const { InProcessShow } = await import("#core/show/in-process-show.ts");
const { takeSnapshot } = await import("#core/show/take-snapshot.ts");

const CHANGES = { "show.seed": "tick", "show.programme": "none", "show.replay_minutes": 0, "river.flood_minutes": 0 };
const ASPECTS = [16 / 9, 29];

/** A grown river, and a function that gives the milliseconds that a second of its ticks take, with their snapshots. */
function grown(aspect) {
  const simulation = new InProcessShow(withValidSettings(defaultsFor("table"), Object.entries(CHANGES)), aspect);
  const pool = new FloatPool();
  for (let tick = 0; tick < 90 * 60; tick++) simulation.step();
  function timeSecond() {
    const began = performance.now();
    for (let tick = 0; tick < 60; tick++) {
      simulation.step();
      pool.reset();
      takeSnapshot(simulation.show, pool);
    }
    return performance.now() - began;
  }
  return { simulation, timeSecond };
}

test("a whole tick of the show at ten times the area, calm and in a great flood", () => {
  const shows = ASPECTS.map(grown);
  const [usualArea, largeArea] = shows
    .map(({ simulation }) => simulation.show.landscape.world)
    .map(({ length, breadth }) => length * breadth);
  expect(largeArea / usualArea).toBeCloseTo(10, 1);
  function ratioOver(seconds) {
    const totals = [0, 0];
    for (let second = 0; second < seconds; second++) shows.forEach(({ timeSecond }, i) => (totals[i] += timeSecond()));
    console.table({ usualTickMs: totals[0] / 60 / seconds });
    return totals[1] / totals[0];
  }
  expectAtMost("Calm", ratioOver(30), { goal: 12, guard: 4.5 });
  for (const { simulation } of shows) simulation.router.submit({ type: "flood-of", years: 1000 }, CONSOLE_ACTOR);
  expectAtMost("In a great flood", ratioOver(24), { goal: 12, guard: 6 });
});

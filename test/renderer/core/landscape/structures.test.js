import { expect, test } from "vitest";
import { parseCheckpoint } from "#app/data/archive/old-formats.ts";
import { encode } from "#app/data/codec.ts";
import { ROCKS_ACTOR } from "#core/events/actor.ts";
import { pointBetween } from "#core/geometry/geometry.ts";
import { Show } from "#core/show/show.ts";
import { snapshotFromHistory, takeSnapshot } from "#core/show/take-snapshot.ts";
import { SENDER } from "#support/actors.js";
import { decode } from "#app/data/codec.ts";
import { townLife, Visit } from "#support/visitors.js";

const table = (seconds, changes) => new Visit("1", { setup: "table", seconds, changes });
const labelsSince = (visit, tick) => visit.since(tick, "label").map(({ id }) => id);
/** Across the valley: the furthest that the river has gone below a line, within some distance of the middle. */
const lowest = ({ river }, within) =>
  Math.max(...river.centerline.flatMap(([x, y]) => (Math.abs(x) < within ? y : [])));

test("the river does not cross a wall of rocks, however hard it is tapped and pulled", { tags: ["slow"] }, () => {
  const visit = new Visit("1", { seconds: 0, changes: { "show.pace": 3 } });
  const rocks = Array.from({ length: 26 }, (_, i) => ({ x: i / 25, y: 0.62 }));
  visit.simulation.router.submit({ type: "rocks", rocks }, ROCKS_ACTOR);
  let furthest = 0;
  const watch = () => (furthest = Math.max(furthest, lowest(visit.show, 30)));
  for (let id = 0; id < 12; id++) {
    visit.drag(id, [5 * id - 28, 0], [5 * id - 25, 25], 0.3);
    visit.wait(2, watch);
    visit.lift(id);
    visit.wait(2, watch);
  }
  const wall = 0.12 * 56.25;
  expect([furthest > wall - 4, furthest < wall]).toEqual([true, true]);
});

test.each([
  ["stone", true],
  ["levee", false],
])("whether %s holds a bank against a pull is %s", (tool, holds) => {
  const visit = table(0, { "river.flood_minutes": 0, "idle.enabled": false });
  visit.chooseTool(1, tool);
  visit.drag(1, [-13, 2], [13, 2], 1);
  visit.lift(1);
  visit.drag(2, [0, 0], [0, 9], 0.5);
  visit.wait(1);
  expect(lowest(visit.show, 6) < 2).toBe(holds);
  expect(labelsSince(visit, 0).filter((id) => id === "levee-eaten").length).toBe(holds ? 0 : 1);
});

test("a levee that is drawn across the river does not dam it", () => {
  const visit = table(0);
  visit.chooseTool(1, "levee");
  visit.drag(1, [0, -4], [0, 12], 1);
  visit.lift(1);
  const pieces = visit.show.landscape.structures.earthworks.all.map(({ points }) => points.map(([, y]) => y));
  expect(pieces.map((ys) => [...new Set(ys.map(Math.sign))])).toEqual([[-1], [1]]);
  expect(Math.min(...pieces.flat().map(Math.abs))).toBeGreaterThan(0.9);
});

test("the button cannot keep the land under water", { tags: ["slow"] }, () => {
  const visit = table(0, { "show.pace": 0.1, "idle.enabled": false });
  for (let press = 0; press < 12; press++) {
    visit.tap(
      10 + press,
      visit.button("flood").map((value) => value + 0.1 * press - 1),
    );
    visit.wait(4.9);
  }
  expect(visit.since(0, "flood").filter(({ phase }) => phase === "rising").length).toBe(2);
  expect(labelsSince(visit, 0)).toContain("flood-wait");
});

test("stone lengthens a threatened town's life", { tags: ["slow"] }, () => {
  const [bare, sheltered] = [false, true].map((stone) => townLife("1", { stone }));
  expect([bare.state, sheltered.years > 1.5 * bare.years]).toEqual(["lost", true]);
});

test(
  "left for ten minutes, a table loses few towns, tells each one's fate, and says little",
  { tags: ["slow"] },
  () => {
    const visit = new Visit("2", { setup: "table", seconds: 595 });
    const fates = visit.since(0, "town").filter(({ state }) => state !== "standing");
    const founded = visit.since(0, "town").filter(({ years }) => years === 0);
    const lost = fates.filter(({ state }) => state === "lost");
    const lives = lost.map(({ id, tick }) => (tick - founded.find((town) => town.id === id).tick) / 60);
    expect([lost.length > 0 && lost.length <= 4, Math.min(...lives) > 30]).toEqual([true, true]);
    expect(new Set(founded.map(({ name }) => name)).size).toBe(founded.length);
    const captions = visit.since(0, "caption");
    expect(captions.length + visit.since(0, "label").length).toBeLessThan(60);
    expect(captions[0].text).toBe("This river is straight. Will it stay that way?");
    for (const { tick, name, state } of fates)
      expect(visit.since(tick, "label")).toContainEqual(
        expect.objectContaining({ tick, id: `town-${state}`, text: expect.stringContaining(name) }),
      );
    expect(visit.show.landscape.structures.towns.all.length).toBeGreaterThanOrEqual(1);
  },
);

test("a ditch is taken only if it is a short cut", () => {
  const visit = table(50);
  visit.chooseTool(1, "dig");
  const [a, b] = visit.neck(6, 9, 3);
  let start = visit.show.tick;
  visit.drag(1, pointBetween(a, b, -0.1), pointBetween(a, b, 1.1), 0.5);
  visit.lift(1);
  visit.wait(2);
  expect(visit.since(start, "cutoff").filter(({ visitor }) => visitor).length).toBe(1);
  start = visit.show.tick;
  visit.drag(1, ...visit.openBank(7), 0.5);
  visit.lift(1);
  visit.wait(0.1);
  expect(labelsSince(visit, start)).toContain("no-short-cut");
});

test("a tool is refused, with the reason, where there are none", () => {
  for (const visit of [new Visit("1", { seconds: 0 }), table(0, { "show.preset": "classic" })])
    expect(() => visit.chooseTool(1, "town")).toThrow(/needs show.tools = true, and a look other than classic/);
});

test("towns and levees carry on exactly after a restart, and are in the history", { tags: ["slow"] }, () => {
  const visit = table(40);
  visit.drag(1, visit.button("levee"), [0, 5], 0.3);
  visit.lift(1);
  visit.simulation.router.submit({ type: "flood" }, SENDER);
  visit.wait(1.7);
  const { show } = visit;
  const snapshot = takeSnapshot(show);
  expect([snapshot.structures.towns.length > 0, snapshot.structures.earthworks.length]).toEqual([true, 1]);
  expect(snapshotFromHistory(show.history, show.tick + 30, snapshot).structures).toEqual(snapshot.structures);

  const checkpoint = parseCheckpoint(decode(encode(show.save())));
  const resumed = new Show(show.settings, undefined, { tick: show.tick, time: 0, checkpoint });
  for (let tick = 0; tick < 1200; tick++) for (const one of [show, resumed]) one.step();
  const stateOf = (one) => JSON.parse(JSON.stringify([one.landscape.structures.save(), one.river.centerline]));
  expect(stateOf(resumed)).toEqual(stateOf(show));
});

test("a town keeps its age when the length of a river year is changed", () => {
  const visit = table(13);
  const town = visit.show.landscape.structures.towns.all.at(-1);
  const before = town.years;
  visit.simulation.settings.setLive("river.widths_per_year", 0.1);
  visit.wait(0.1);
  expect([before > 1, town.years > before, town.years < before + 1]).toEqual([true, true, true]);
});

import { expect, test } from "vitest";
import { FEATURE_NAMES } from "#config/story.ts";
import { parseCommand } from "#core/commands/commands.ts";
import { PRESENTER_ACTOR, ROCKS_ACTOR } from "#core/events/actor.ts";
import { distance, pointBetween } from "#core/geometry/geometry.ts";
import { fractionsOf } from "#core/geometry/world.ts";
import { nearestOnRiver } from "#core/models/near-river.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { Visit } from "#support/visitors.js";

class Class extends Visit {
  constructor(options) {
    super("a", { setup: "classroom", seconds: 1, ...options });
  }

  send(type, args = {}) {
    this.simulation.router.submit(parseCommand(type, args), PRESENTER_ACTOR);
    do this.status = this.simulation.step().lesson;
    while (this.status.preparingScene);
  }

  drop(name, at) {
    const position = fractionsOf(this.show.landscape.world.bounds, at);
    this.send("tool", { name });
    this.send("perturb", { ...position, held: true });
    this.send("lift", position);
  }

  get snapshot() {
    return takeSnapshot(this.simulation.show);
  }
}

test.each(["16:9", "9:16", "32:9"])(
  "at %s, the ripe neck can be labelled, and closes within 8 s",
  { tags: ["slow"] },
  (aspect) => {
    const lesson = new Class({ changes: { "show.aspect": aspect } });
    lesson.send("scene", { name: "Ripe neck" });
    for (const name of FEATURE_NAMES) lesson.send("label", { name, on: true });
    expect([lesson.show.paused, lesson.status.labels.neck, lesson.status.labels["cut-bank"]]).toEqual([
      true,
      true,
      true,
    ]);
    const neck = lesson.snapshot.labels.find(({ texts }) => texts[0].text.startsWith("Neck"));
    expect(neck.opacity).toBe(1);
    const start = lesson.show.tick;
    lesson.send("pause", { paused: false });
    lesson.wait(8);
    expect(lesson.since(start, "cutoff").some(({ at }) => distance(at, neck.at) < 5)).toBe(true);
    lesson.send("label", { name: "cut-bank", on: false });
    const titles = lesson.snapshot.labels.map(({ texts }) => texts[0].text.split("\n")[0]);
    expect([titles.includes("Oxbow lake"), titles.includes("Cut bank")]).toEqual([true, false]);
  },
);

test("stone that is laid during a pause keeps the town that the other river takes", { tags: ["slow"] }, () => {
  const lesson = new Class();
  lesson.send("scene", { name: "town-at-risk" });
  expect(() => lesson.send("what-if", { on: true })).toThrow(/nothing to compare/);
  const [town] = lesson.show.landscape.structures.towns.all;
  lesson.drop("stone", pointBetween(nearestOnRiver(lesson.show.river, town.at), town.at, 0.4));
  lesson.send("what-if", { on: true });
  expect(lesson.status.comparison.built).toMatchObject({
    lengthKm: expect.closeTo(lesson.status.comparison.unbuilt.lengthKm, 0),
  });
  lesson.wait(41);
  const { built, unbuilt } = lesson.snapshot.comparison;
  expect([lesson.show.paused, built.town.state, unbuilt.town.state]).toEqual([true, "standing", "lost"]);
  expect(built.town.years).toBeGreaterThan(2 * unbuilt.town.years);
  expect(built.landLostKm2).toBeLessThan(unbuilt.landLostKm2);
});

test(
  "a ditch a bend away from the town is compared over the same land as a levee beside it",
  { tags: ["slow"] },
  () => {
    const [dug, walled] = [new Class(), new Class()];
    for (const lesson of [dug, walled]) lesson.send("scene", { name: "town-at-risk" });
    const [{ at, name }] = dug.show.landscape.structures.towns.all;
    const away = at[0] > 0 ? -14 : 14;
    const stroke = [-3, 0, 3].map((down) => fractionsOf(dug.show.landscape.world.bounds, [at[0] + away, at[1] + down]));
    dug.send("tool", { name: "dig" });
    for (const [i, place] of stroke.entries())
      dug.send(i > 0 ? "drag" : "perturb", { ...place, strength: 1, held: true });
    dug.send("lift", stroke.at(-1));
    walled.drop("levee", at);
    for (const lesson of [dug, walled]) {
      lesson.send("what-if", { on: true });
      lesson.wait(5);
    }
    expect(dug.status.comparison.unbuilt).toEqual(walled.status.comparison.unbuilt);
    expect(dug.status.comparison.built.town.name).toBe(name);
  },
);

test("the river without a levee is exactly the one that the scene gives by itself", { tags: ["slow"] }, () => {
  const [compared, alone] = [new Class(), new Class()];
  for (const lesson of [compared, alone]) lesson.send("scene", { name: "town-at-risk" });
  compared.drop("levee", compared.show.landscape.structures.towns.all[0].at);
  compared.send("what-if", { on: true });
  alone.send("pause", { paused: false });
  for (const lesson of [compared, alone]) lesson.wait(20);
  expect(compared.snapshot.unbuiltRivers[0].slice(0, 2)).toEqual(alone.snapshot.river.slice(0, 2));
  expect(compared.snapshot.unbuiltRivers[0].length).toBe(alone.snapshot.river.length);
});

test("a ditch can be compared long after the river has taken it", { tags: ["slow"] }, () => {
  const [dug, undug] = ["dig", "levee"].map((tool) => {
    const lesson = new Class();
    lesson.send("scene", { name: "town-at-risk" });
    lesson.send("pause", { paused: false });
    lesson.drop(tool, pointBetween(...lesson.neck(5, 10, 3), 0.5));
    lesson.wait(7);
    lesson.send("what-if", { on: true });
    return lesson.status.comparison;
  });
  expect(dug.unbuilt.lengthKm).toBe(undug.built.lengthKm);
  expect(Math.abs(dug.built.lengthKm - dug.unbuilt.lengthKm)).toBeGreaterThan(2);
});

test("a saved scene gives back its river and its land, and runs on the same way", () => {
  const lesson = new Class({ seconds: 30, changes: { "idle.enabled": true } });
  lesson.send("pause", { paused: true });
  lesson.send("save-scene", { name: "Our moment" });
  const land = () => lesson.show.history.records.map(({ points }) => points);
  const runOn = () => {
    const before = [lesson.show.river.centerline, land(), lesson.show.landscape.years];
    lesson.send("pause", { paused: false });
    lesson.wait(10);
    return [before, lesson.show.river.centerline];
  };
  const first = runOn();
  lesson.send("scene", { name: "our  MOMENT" });
  expect(runOn()).toEqual(first);
  expect(() => lesson.send("scene", { name: "Nowhere" })).toThrow(/no scene called "Nowhere".*Our moment/);
  lesson.send("delete-scene", { name: "our moment" });
  expect(lesson.status.savedScenes).toEqual([]);
});

test("scrubbing holds a past moment until the river is resumed, and a pointer shows during a pause", () => {
  const lesson = new Class({ seconds: 40 });
  lesson.send("scrub", { seconds: 25 });
  lesson.send("pointer", { x: 0.75, y: 0.5 });
  lesson.wait(20);
  const { tick, shownTick, pointer } = lesson.snapshot;
  expect([tick - shownTick, pointer]).toEqual([25 * 60, [25, 0]]);
  lesson.send("scrub", { seconds: 600 });
  expect(lesson.status.scrubSeconds).toBe(39);
  lesson.send("pause", { paused: false });
  expect(lesson.snapshot.shownTick).toBe(lesson.show.tick);
});

test("slow and fast change how many years pass", () => {
  const years = (factor) => {
    const lesson = new Class();
    lesson.send("speed", { factor });
    lesson.wait(2);
    return lesson.show.landscape.years - new Class().show.landscape.years;
  };
  expect(years(3) / years(0.25)).toBeCloseTo(12, 0);
});

test("a locked-out visitor is told why, and a forgotten lesson lapses", () => {
  const lesson = new Class();
  lesson.send("lock", { minutes: 0.1 });
  lesson.tap(1, [0, 10]);
  expect([lesson.since(0, "touch"), lesson.snapshot.labels.at(-1).texts[0].text]).toEqual([
    [],
    expect.stringMatching(/lesson is under way/),
  ]);
  lesson.wait(6);
  lesson.tap(2, [10, 10]);
  expect(lesson.since(0, "touch")).toHaveLength(1);

  lesson.send("speed", { factor: 0.25 });
  lesson.send("pause", { paused: true });
  lesson.wait(20 * 60 - 1);
  expect(lesson.show.paused).toBe(true);
  lesson.wait(2);
  expect([lesson.show.paused, lesson.show.overrides.speed, lesson.simulation.step().lesson.active]).toEqual([
    false,
    1,
    false,
  ]);
});

test("a label on a neck goes when the river is replaced", () => {
  const lesson = new Class();
  lesson.send("scene", { name: "ripe-neck" });
  lesson.send("label", { name: "neck", on: true });
  expect(lesson.status.labels.neck).toBe(true);
  lesson.send("new");
  lesson.send("pause", { paused: false });
  expect(lesson.status.labels.neck).toBe(false);
});

test("a rock that is lifted while visitors are locked out goes when they are let in", () => {
  const lesson = new Class();
  const setRocks = (rocks) => lesson.simulation.router.submit({ type: "rocks", rocks }, ROCKS_ACTOR);
  setRocks([{ x: 0.5, y: 0.2 }]);
  lesson.send("lock", { minutes: 1 });
  setRocks([]);
  lesson.wait(1);
  expect(lesson.show.state.rocks).toHaveLength(1);
  lesson.send("end-lesson");
  expect(lesson.show.state.rocks).toEqual([]);
});

test("the town at risk is found on a screen that shows only a strip of the world", () => {
  const lesson = new Class({ changes: { "show.aspect": "16:9" } });
  lesson.show.screenAspect = 8;
  lesson.send("scene", { name: "town-at-risk" });
  expect(lesson.show.landscape.structures.towns.all).toHaveLength(1);
});

test("floods do not fall due during a lesson, so none starts as it ends", { tags: ["slow"] }, () => {
  const lesson = new Class({ setup: "gallery", seconds: 40, changes: { "river.flood_minutes": 1 } });
  lesson.send("speed", { factor: 1 });
  lesson.wait(90);
  const endedAt = lesson.show.tick;
  lesson.send("end-lesson");
  lesson.wait(5);
  expect(lesson.since(endedAt, "flood")).toEqual([]);
  lesson.wait(80);
  expect(lesson.since(endedAt, "flood")).not.toEqual([]);
});

test("the straight river is straight, names nothing by itself, and then bends", () => {
  const lesson = new Class();
  lesson.send("scene", { name: "straight" });
  const furthest = () =>
    Math.max(...lesson.show.river.centerline.flatMap(([x, y]) => (Math.abs(x) < 50 ? Math.abs(y) : [])));
  expect(furthest()).toBeLessThan(0.3);
  const start = lesson.show.tick;
  lesson.send("pause", { paused: false });
  lesson.wait(25);
  expect([furthest() > 4, lesson.since(start, "label")]).toEqual([true, []]);
});

test("the neck's label does not tell a class to touch", () => {
  const lesson = new Class();
  lesson.send("scene", { name: "ripe-neck" });
  lesson.send("label", { name: "neck", on: true });
  expect(lesson.snapshot.labels[0].texts[0].text).toBe("Neck\nThe thin land between two sides of a loop.");
});

test("nothing is built during a look back, and what is built can be undone", () => {
  const lesson = new Class({ seconds: 30 });
  const { structures } = lesson.show.landscape;
  const counts = () => [structures.towns.all.length, structures.earthworks.all.length];
  const [, at] = lesson.openBank(6);
  lesson.send("scrub", { seconds: 10 });
  lesson.drop("town", at);
  expect(counts()).toEqual([0, 0]);
  lesson.send("scrub", { seconds: 0 });
  for (const tool of ["town", "levee", "stone"]) lesson.drop(tool, at);
  const history = [counts()];
  while (lesson.status.canUndo) {
    lesson.send("undo");
    history.push(counts());
  }
  expect(history).toEqual([
    [1, 2],
    [1, 1],
    [1, 0],
    [0, 0],
  ]);
  expect(lesson.status.canCompare).toBe(false);
});

test(
  "a flood ends a pause, is drawn with and without a levee, and stands in the cross-section as it does at a gauge",
  { tags: ["slow"] },
  () => {
    const lesson = new Class();
    lesson.send("scene", { name: "town-at-risk" });
    const [{ at, name }] = lesson.show.landscape.structures.towns.all;
    const beside = fractionsOf(lesson.show.landscape.world.bounds, [at[0], at[1] + 4]);
    lesson.drop("levee", at);
    lesson.send("pointer", beside);
    lesson.send("label", { name: "section", on: true });
    lesson.send("what-if", { on: true });
    lesson.send("pause", { paused: true });
    lesson.send("flood-of", { years: 50 });
    lesson.wait(13);
    lesson.send("gauge", { id: "A", ...beside });
    const { section, gauges } = lesson.snapshot;
    const depthAt = (i) => section.water[i] - section.ground[i];
    expect([gauges[0].waterMetres > 0.2, depthAt(section.towns[0]), section.levees.length]).toEqual([true, 0, 2]);
    expect(depthAt(section.pointer)).toBeCloseTo(gauges[0].waterMetres, 1);
    lesson.wait(15);
    const { graph, built, unbuilt } = lesson.snapshot.comparison;
    const peak = (column) => Math.max(...graph.readings.map((reading) => reading[column]));
    expect([lesson.show.paused, graph.name, peak(1), built.waterMetres]).toEqual([true, name, 0, 0]);
    expect([unbuilt.waterMetres > 0.5, peak(2)]).toEqual([true, expect.closeTo(unbuilt.waterMetres, 1)]);
    lesson.send("end-lesson");
    expect(lesson.snapshot.gauges).toEqual([]);
  },
);

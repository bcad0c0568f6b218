// One seed of each figure. `npm run bench -- visitors` runs sixteen.
import { differenceCiede2000, filterDeficiencyDeuter, filterDeficiencyProt, filterDeficiencyTrit, rgb } from "culori";
import { expect, test } from "vitest";
import { LOOK_NAMES, VISITOR_COLOUR_COUNT } from "#config/look-colours.ts";
import { dequantise } from "#core/history/lines.ts";
import { lookFromSettings, visitorColours } from "#core/picture/look.ts";
import { distance } from "#core/geometry/geometry.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { nearestOnRiver } from "#core/models/near-river.ts";
import { settingsWith } from "#support/settings.js";
import { cutNeck, groupTaps, pull, standBy, Visit, wildFingers } from "#support/visitors.js";

// On seed 12 a flood's chute crosses the held bend, and on 15 its neck is about to close.
test.each(["1", "12", "15"])("the river follows a pull in a round curve, and stays while held: seed %s", (seed) => {
  const { gap, gapWhileHeld, radius } = pull(seed);
  expect([gap < 2, gapWhileHeld < 2, radius > 1]).toEqual([true, true, true]);
});

test("a finger whose sender reports no lift lets go by itself", () => {
  const visit = new Visit("1", { seconds: 0 });
  for (const y of [0.5, 0.45, 0.4]) visit.surface.stream({ x: 0.5, y, strength: 1 }, 1000 - 2000 * y);
  visit.wait(0.1);
  expect(visit.show.fingers.state.down.length).toBe(1);
  visit.wait(0.3);
  expect(visit.show.fingers.state.down).toEqual([]);
});

test.each(["across", "along"])("a stroke %s a neck cuts it, and the lake is named at once", (direction) => {
  const { secondsToCut, secondsToName, staleLines } = cutNeck("1", direction);
  expect([secondsToCut < 1.5, secondsToName < 1, staleLines]).toEqual([true, true, 0]);
});

test("twenty wild fingers leave a river, and each of their lakes was named", { tags: ["slow"] }, () => {
  const { sinuosity, outside, visitorCutoffs, unnamed } = wildFingers("1");
  expect([sinuosity > 1.3 && sinuosity < 4, outside, visitorCutoffs > 20, unnamed]).toEqual([true, 0, true, 0]);
});

test("a group's bends have several colours", () => {
  expect(groupTaps("1").largestShare).toBeLessThan(0.5);
});

test("a lake is recorded in the colour of the finger that cut it", () => {
  const visit = new Visit("3");
  visit.tap(1, [-45, 0]);
  visit.wait(5);
  const [a, b] = visit.neck(2.5, 4);
  visit.drag(2, a, b, 0.4);
  const { colour } = visit.show.fingers.state.down[0];
  const lake = visit.show.history.records.findLast(({ kind }) => kind === "lake");
  expect([colour > 0, [...new Set(dequantise(lake.points).tag)]]).toEqual([true, [colour]]);
});

test.each(LOOK_NAMES)("in %s, visitors' colours differ with each kind of colour blindness", (preset) => {
  const colours = visitorColours(lookFromSettings(settingsWith({ "show.preset": preset }))).map(rgb);
  expect(colours.length).toBe(VISITOR_COLOUR_COUNT);
  for (const see of [(colour) => colour, filterDeficiencyProt(1), filterDeficiencyDeuter(1), filterDeficiencyTrit(1)])
    for (const [i, one] of colours.entries())
      for (const other of colours.slice(i + 1)) expect(differenceCiede2000()(see(one), see(other))).toBeGreaterThan(12);
});

test("after 10 s untouched a hand invites, and the idea is read within 90 s", { tags: ["slow"] }, () => {
  const { uninvited, idea } = standBy("1");
  expect([uninvited > 5 && uninvited <= 10, idea <= 90]).toEqual([true, true]);
});

test("left alone, the gallery has no labels, trays or towns", { tags: ["slow"] }, () => {
  const visit = new Visit("1", { seconds: 150 });
  const { trays, structures } = takeSnapshot(visit.show);
  expect([visit.since(0, "label"), trays, structures.towns]).toEqual([[], [], []]);
});

test("a classroom names every feature in turn, and each label stays beside its own", { tags: ["slow"] }, () => {
  const visit = new Visit("1", { setup: "classroom", seconds: 0 });
  visit.tap(1, [-20, 6]);
  let furthest = 0;
  visit.wait(200, () => {
    for (const { texts, at, opacity } of visit.show.labels.shapes)
      if (opacity === 1 && /^(Cut bank|Point bar)/.test(texts[0].text)) furthest = Math.max(furthest, visit.away(at));
  });
  expect(visit.since(0, "label").map(({ id }) => id)).toEqual(
    expect.arrayContaining(["cut-bank", "point-bar", "neck", "oxbow-lake", "scroll-bars"]),
  );
  expect([furthest > 0.5, furthest < 1]).toEqual([true, true]);
});

test.each(["1", "2", "3", "4"])(
  "a finger that drags the river to a corner and rests makes no lakes: seed %s",
  (seed) => {
    const visit = new Visit(seed);
    const corner = [-50, -28];
    visit.drag(1, nearestOnRiver(visit.show.river, [-25, 0]), corner, 1);
    visit.wait(0.5);
    const restedAt = visit.show.tick;
    visit.wait(20, () => visit.touch(1, [corner[0] + visit.random.between(0, 0.4), corner[1]]));
    expect(visit.since(restedAt, "cutoff").filter(({ at }) => distance(at, corner) < 12)).toEqual([]);
    expect(visit.away(corner)).toBeLessThan(4);
  },
);

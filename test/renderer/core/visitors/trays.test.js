// The tray and its tools, as a family uses them.
import { expect, test } from "vitest";
import { pointBetween } from "#core/geometry/geometry.ts";
import { lengthOf } from "#core/geometry/polyline.ts";
import { MOUSE_CONTACT_ID } from "#core/input/contact.ts";
import { lineAlongBank } from "#core/landscape/earthwork-lines.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { floodZoneAt, ZONE_RETURN_YEARS } from "#core/water/flood-zones.ts";
import { drop, found } from "#support/players.js";
import { Visit } from "#support/visitors.js";

const table = (seconds, changes) =>
  new Visit("1", { setup: "table", seconds, changes: { "river.flood_minutes": 0, ...changes } });
const ownTowns = (visit) => visit.show.landscape.structures.towns.all.filter(({ colour }) => colour !== undefined);
const labelsSince = (visit, tick) => visit.since(tick, "label").map(({ id }) => id);
const earthworksOf = (visit) => visit.show.landscape.structures.earthworks.all;

test("a tap on Town and then on the land founds one town, which faces its maker", () => {
  const visit = table(0);
  visit.tap(1, visit.button("town", 2));
  expect(takeSnapshot(visit.show).trays.filter(({ state }) => state === "chosen")).toMatchObject([
    { item: "town", side: 2 },
  ]);
  for (const id of [2, 3]) visit.tap(id, [10 * id, 12]);
  visit.wait(0.5);
  expect([ownTowns(visit), visit.since(0, "touch").map(({ bends }) => bends)]).toMatchObject([
    [{ side: 2 }],
    [false, false, true],
  ]);
  expect(takeSnapshot(visit.show).labels.at(-1).side).toBe(2);
});

test("a tapped tool is not taken by someone who is playing at another side", () => {
  const visit = table(0);
  visit.tap(1, [-20, 12]);
  visit.tap(2, visit.button("town", 2));
  visit.tap(3, [-10, 12]);
  expect(ownTowns(visit)).toEqual([]);
  visit.tap(4, [10, -12]);
  expect(ownTowns(visit)).toHaveLength(1);
});

test("a mouse that stays on a button is not taken for a stuck contact", () => {
  const visit = table(0, { "show.pace": 0 });
  for (let click = 0; click < 8; click++) {
    visit.tap(MOUSE_CONTACT_ID, visit.button("dig"));
    visit.wait(15);
  }
  expect(visit.since(0, "touch")).toHaveLength(8);
});

test("Flood always answers, says what a flood is, and comes as soon as it may", { tags: ["slow"] }, () => {
  const visit = table(0, { "show.pace": 0.1 });
  const phases = () => visit.since(0, "flood").map(({ phase }) => phase);
  visit.tap(1, visit.button("flood"));
  visit.wait(27);
  expect([phases().at(-1), visit.since(0, "label")[0].text]).toEqual([
    "over",
    expect.stringMatching(/spill over the land/),
  ]);
  visit.tap(2, visit.button("flood"));
  expect(takeSnapshot(visit.show).trays.find(({ item }) => item === "flood").state).toBe("chosen");
  visit.wait(11);
  expect(phases().at(-1)).toBe("rising");
});

test("what is dropped beside any bend follows that bank, at its full length", () => {
  const visit = table(70);
  const { river } = visit.show;
  const sideOf = (at) => {
    const index = river.channel.closestTo(...at);
    const [[x, y], [leftX, leftY]] = [river.channel.point(index), river.channel.normal(index)];
    return Math.sign((at[0] - x) * leftX + (at[1] - y) * leftY);
  };
  for (let trial = 0; trial < 60; trial++) {
    const [, at] = visit.openBank(visit.random.between(1.4, 3));
    const line = lineAlongBank(river, at);
    expect([[...new Set(line.map(sideOf))], lengthOf(line) > 6]).toEqual([[sideOf(at)], true]);
  }
});

test("a finger sees what it will build, and what it has too little for", () => {
  const visit = table(0, { "show.pace": 0, "idle.enabled": false });
  visit.chooseTool(1, "stone");
  visit.drag(1, [-25, 6], [25, 6], 1.5);
  visit.wait(0.3);
  const [{ plan }] = takeSnapshot(visit.show).heldTools;
  expect([lengthOf(plan.pieces[0]), lengthOf(plan.excess[0])]).toEqual([
    expect.closeTo(28, -0.3),
    expect.closeTo(22, -0.5),
  ]);
  visit.lift(1);
  visit.wait(0.1);
  expect([earthworksOf(visit).map(({ points }) => points), labelsSince(visit, 0)]).toEqual([plan.pieces, ["used-up"]]);
});

test("a town's allowance runs out, and is shown as pieces", () => {
  const visit = table(30);
  const { at } = found(visit, 9).state.town;
  for (let piece = 0; piece < 3; piece++) drop(visit, "levee", at);
  expect([earthworksOf(visit).length, labelsSince(visit, 0).at(-1)]).toEqual([2, "used-up"]);
  expect(takeSnapshot(visit.show).rounds[0].pieces.map(({ left }) => left)).toEqual([2, 0, 3]);
});

test("a ditch from water to water across a gentle bend is told so", () => {
  const visit = table(0, { "idle.enabled": false });
  visit.chooseTool(1, "dig");
  visit.drag(1, [-8, 0], [0, 4], 0.4);
  visit.wait(0.4, (done) => visit.touch(1, pointBetween([0, 4], [8, 0], done)));
  visit.lift(1);
  visit.wait(0.1);
  expect(labelsSince(visit, 0)).toEqual(["no-gain"]);
});

test("a lake's code faces its maker, and stays while others tap their trays", () => {
  const visit = table(50, { "postcard.url": "https://example.org/" });
  const [a, b] = visit.neck(5, 9, 3);
  drop(visit, "dig", pointBetween(a, b, 0.5), 1);
  visit.wait(3);
  for (let tap = 0; tap < 20; tap++) {
    visit.tap(tap, visit.button(["stone", "levee", "trees"][tap % 3], tap % 4));
    visit.wait(0.9);
  }
  expect(takeSnapshot(visit.show).labels.filter(({ postcard }) => postcard)).toMatchObject([{ opacity: 1, side: 1 }]);
});

test("a table shows each caption once, to the side that last touched it", () => {
  const visit = table(20);
  visit.tap(1, [5, -20]);
  const sides = new Set();
  visit.wait(25, () => visit.show.story.state.showing?.age === 1 && sides.add(visit.show.story.caption.side));
  expect([...sides]).toEqual([2]);
});

test("while a town is held, the land shows where the floods themselves go", { tags: ["slow"] }, () => {
  const visit = table(80);
  visit.drag(1, visit.button("town"), visit.openBank(5)[1], 0.3);
  expect(takeSnapshot(visit.show)).toMatchObject({
    floodZones: {},
    heldTools: [{ site: { zone: expect.any(Number) } }],
  });
  const { ground, picture } = visit.show.landscape;
  const cells = Array.from({ length: 2000 }, (_, i) => 13 * i).filter((cell) => {
    const [x, y] = ground.grid.centreOf(cell);
    return Math.abs(x) < picture[2] && Math.abs(y) < 21;
  });
  const flooded = visit.show.landscape.clone();
  flooded.floods.start(ZONE_RETURN_YEARS[1]);
  do flooded.step({ speed: 1, schedulesFloods: false, rocks: [] });
  while (flooded.isFlooding);
  const agrees = (cell) =>
    floodZoneAt(ground, ground.grid.centreOf(cell)) <= 1 === flooded.floods.flood.peakDepths[cell] > 0.05;
  expect(cells.filter(agrees).length / cells.length).toBeGreaterThan(0.8);
});

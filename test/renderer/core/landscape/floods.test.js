import { expect, test } from "vitest";
import { OSC_ROUTES } from "#core/commands/routes.ts";
import { parseCommand } from "#core/commands/commands.ts";
import { pointsToward } from "#core/geometry/geometry.ts";
import { Floods } from "#core/landscape/floods.ts";
import { FULL_POPULATION } from "#core/landscape/towns.ts";
import { distanceToRiver, nearestOnRiver } from "#core/models/near-river.ts";
import { readGauges } from "#core/show/gauges.ts";
import { snapshotFromHistory, takeSnapshot } from "#core/show/take-snapshot.ts";
import { SENDER } from "#support/actors.js";
import { median } from "#support/measures.js";
import { Visit } from "#support/visitors.js";
import {
  aboveLevees,
  buildOn,
  floodOn,
  grownLandscape,
  leveesOnBothBanks,
  lowPlace,
  ringedTown,
} from "#support/water.js";

const LANDSCAPE = grownLandscape("1");
const LOW_PLACE = lowPlace(LANDSCAPE);
const arrivals = [];
const [SMALL, MIDDLING] = [
  floodOn(LANDSCAPE, 2),
  floodOn(
    LANDSCAPE,
    30,
    ({ structures }) => structures.towns.placeGrown(LOW_PLACE),
    ({ floods: { flood }, tick }) => {
      for (const [i, section] of [30, 115, 200].entries())
        if (flood.flow.dischargeAt(section) > 3000) arrivals[i] ??= tick;
    },
  ),
];

test("a flood travels down the valley, is conserved, leaves islands and ponds, and lays silt", () => {
  expect(arrivals[1] - arrivals[0]).toBeGreaterThan(60);
  expect(arrivals[2] - arrivals[1]).toBeGreaterThan(60);
  expect(Math.max(SMALL.volumeError, MIDDLING.volumeError)).toBeLessThan(0.001);
  expect([SMALL.wetShare > 0.05, MIDDLING.wetShare > 1.5 * SMALL.wetShare, MIDDLING.wetShare < 0.7]).toEqual([
    true,
    true,
    true,
  ]);
  const { floods, ground } = MIDDLING.landscape;
  const ponds = MIDDLING.peaks.filter((_, cell) => floods.flood.surfaceOf(cell) && !floods.flood.flow.isChannel(cell));
  expect(ponds.length / ground.grid.size).toSatisfy((share) => share > 0.01 && share < MIDDLING.wetShare / 2);
  const cell = ground.grid.cellAt(...LOW_PLACE);
  expect(ground.heightOf(cell) - LANDSCAPE.ground.heightOf(cell)).toBeGreaterThan(0.01);
});

test("the years wait for a flood, and so does the river", () => {
  const { years, river } = SMALL.landscape;
  expect(years - LANDSCAPE.years).toBeLessThan(0.2);
  const inView = river.centerline.filter(([x]) => Math.abs(x) < 50);
  expect(median(inView.map((at) => distanceToRiver(LANDSCAPE.river, at)))).toBeLessThan(0.2);
});

test("a town in the flood loses people, and recovers", () => {
  const landscape = MIDDLING.landscape.clone();
  const [town] = landscape.structures.towns.all;
  const afterFlood = town.people;
  expect(afterFlood).toBeLessThan(0.85 * FULL_POPULATION);
  for (let tick = 0; tick < 60 * 25; tick++) landscape.step({ speed: 0.1, schedulesFloods: false, rocks: [] });
  expect([town.people > afterFlood + 90, landscape.depthAt(town.at), landscape.floods.flood]).toEqual([
    true,
    0,
    undefined,
  ]);
});

test("a closed levee keeps its town dry", { tags: ["slow"] }, () => {
  const ringed = floodOn(LANDSCAPE, 30, ringedTown(LOW_PLACE));
  expect([ringed.breaches, ringed.peakAt(LOW_PLACE), ringed.landscape.structures.towns.all[0].people]).toEqual([
    [],
    -Infinity,
    FULL_POPULATION,
  ]);
});

test(
  "levees on both banks raise the flood upstream, and a great flood breaks them and pours through",
  { tags: ["slow"] },
  () => {
    const above = aboveLevees(LANDSCAPE);
    const confined = floodOn(LANDSCAPE, 30, leveesOnBothBanks);
    expect(confined.peakAt(above) - MIDDLING.peakAt(above)).toBeGreaterThan(0.2);
    const { breaches, peakAt } = floodOn(LANDSCAPE, 1000, leveesOnBothBanks);
    expect(breaches.map(({ cause }) => cause)).toContain("flood");
    expect(peakAt(breaches[0].at)).toBeGreaterThan(1);
  },
);

test("a ditch carries floodwater to land that would stay dry", { tags: ["slow"] }, () => {
  const [x, y] = LANDSCAPE.river.centerline
    .filter(([along]) => Math.abs(along) < 30)
    .toSorted((a, b) => b[1] - a[1])[0];
  const end = [x, y + 5];
  const dug = floodOn(LANDSCAPE, 2, (landscape) => buildOn(landscape, "ditch", pointsToward([x, y], end, 0.7), end));
  expect([SMALL.peakAt(end), dug.peakAt(end) > -2]).toEqual([-Infinity, true]);
});

test("trees slow the water, and the bank", { tags: ["slow"] }, () => {
  const belt = pointsToward([LOW_PLACE[0], LOW_PLACE[1] - 3], [LOW_PLACE[0], LOW_PLACE[1] + 3], 0.7);
  const speedAndErodibility = (build) => {
    const speeds = [];
    const { landscape } = floodOn(LANDSCAPE, 100, build, ({ floods: { flood }, ground }) => {
      const cell = ground.grid.cellAt(...LOW_PLACE);
      if (flood.flow.water.depth[cell] > 0.5)
        speeds.push(Math.hypot(...[0, 1].map((axis) => flood.flow.velocityOf(cell, axis))));
    });
    return [median(speeds), landscape.river.land.erodibilityAt(...LOW_PLACE)];
  };
  const [bare, planted] = [
    speedAndErodibility(),
    speedAndErodibility((landscape) => buildOn(landscape, "trees", belt, belt[0])),
  ];
  expect([planted[0] < 0.6 * bare[0], planted[1] < 0.2 * bare[1]]).toEqual([true, true]);
});

test("a chute opens only where the water runs fast", { tags: ["slow"] }, () => {
  const opened = [];
  const { events } = floodOn(grownLandscape("2", 70), 1000, undefined, ({ river, floods: { flood } }) => {
    for (const { points, opened: share } of river.chutes) if (share === 0.01) opened.push(flood.runsFastAlong(points));
  });
  expect(new Set(opened)).toEqual(new Set([true]));
  expect(events.map(({ type }) => type)).toContain("cutoff");
});

test("scheduled floods come at uneven times about their mean, and most are small", () => {
  const calls = [];
  let state;
  // The schedule alone: each flood is taken to last its usual time, so that hundreds can be drawn.
  for (let tick = 0; calls.length < 300; tick += 60 * 26) {
    let size;
    const floods = Object.assign(new Floods("1", undefined, undefined, state), { start: (years) => (size = years) });
    for (; !size; tick++) floods.step(3);
    calls.push([tick, size]);
    state = { ...floods.save(), wait: undefined, scheduledTicks: 0 };
  }
  const gaps = calls.slice(1).map(([at], i) => (at - calls[i][0]) / 3600);
  expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toSatisfy((minutes) => Math.abs(minutes - 3) < 0.25);
  expect([Math.min(...gaps) < 1.2, Math.max(...gaps) > 6]).toEqual([true, true]);
  const sizes = calls.map(([, years]) => years);
  expect([median(sizes) < 10, sizes.filter((years) => years >= 100).length > 10]).toEqual([true, true]);
});

test(
  "a hand moves the river in a flood, which stays conserved, and the history has its water and its pause",
  { tags: ["slow"] },
  () => {
    const visit = new Visit("1", { changes: { "river.flood_minutes": 0, "show.aspect": "9:16" } });
    const { show, simulation } = visit;
    simulation.router.submit(parseCommand("flood-of", { years: 100 }), SENDER);
    visit.wait(8);
    const [from, to] = [nearestOnRiver(show.river, [0, 0]), [20, 0]];
    visit.drag(1, from, to, 1);
    visit.wait(0.5);
    expect(visit.away(to)).toBeLessThan(2);
    visit.lift(1);
    visit.wait(20);
    const { entered, left, water } = show.landscape.floods.flood.flow;
    expect(Math.abs(entered - left - water.volume) / entered).toBeLessThan(0.001);
    const past = snapshotFromHistory(show.history, 60 * 60, takeSnapshot(show));
    expect(past.flood).toMatchObject({ returnYears: 100, hours: expect.closeTo(24, -1), faded: 0 });
    expect(show.tick - show.history.landTickAt(show.tick)).toBe(60 * 25);
    expect(show.history.tickOfLandTick(60 * 53)).toBe(60 * 78);
  },
);

test("a gauge reads the ground and the water, in the metres of the river's own size", () => {
  const readings = [250, 50].map((width) => {
    const { show, simulation } = new Visit("1", { seconds: 0.1, changes: { "river.width_m": width } });
    for (const [id, y] of [[1, 0.5], ["bank", 0.4], ["gone", 0.4], ["gone"]])
      simulation.router.submit(OSC_ROUTES.get("/bend/gauge").read([id, y && 0.5, y]), SENDER);
    return readGauges(show);
  });
  expect(readings[0]).toMatchObject([
    { id: 1, waterMetres: expect.closeTo(3.7), groundMetres: expect.closeTo(-2, 0) },
    { id: "bank", waterMetres: 0 },
  ]);
  expect(readings[1][0].waterMetres).toBeCloseTo(3.7 * 0.2 ** (1 / 1.41));
});

test.each([[1], [1001], ["great"]])("a flood of %s years is refused", (years) => {
  expect(() => OSC_ROUTES.get("/bend/flood-of").read([years])).toThrow(/from 2 to 1000/);
});

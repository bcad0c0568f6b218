import fc from "fast-check";
import { expect, test } from "vitest";
import { toCourse, toWorld } from "#core/real-river/placement.ts";
import { markersOf, stageAt } from "#core/real-river/real-river.ts";
import { distance } from "#core/geometry/geometry.ts";
import { Show } from "#core/show/show.ts";
import { coursesAroundCutoff, realRiverSettings } from "#support/made-river.js";
import { MEAN_BANK_SHARE } from "#core/models/units.ts";
import { fitBanks, freeRiver } from "#core/real-river/bank-fit.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { hindcast } from "#support/hindcast.js";
import { mean } from "#support/shapes.js";
import { yearLabel } from "../../../../renderer/view/overlays/map-key-content.ts";
import { Visit } from "#support/visitors.js";

const [EARLIER, LATEST] = coursesAroundCutoff();
const WITH_HISTORY = { year: 2017, earlier: [{ year: 1987, course: EARLIER }] };
const begin = (map, changes) =>
  new Visit("a", { seconds: 0, changes: { ...realRiverSettings(LATEST, map), ...changes } });

/** In widths: how far the river in view strays from a course. */
function strayFrom(show, course) {
  const { river, world, realRun } = show.landscape.run;
  const shown = river.channel.points(...world.visibleRange(river.channel));
  const real = shown.map((point) => toCourse(realRun.start.placement, point));
  return Math.max(...real.map((point) => Math.min(...course.map((other) => distance(point, other)))));
}

test("a placement is undone exactly", () => {
  const number = fc.double({ min: -500, max: 500, noNaN: true });
  const point = fc.tuple(number, number);
  const placements = fc.record({ centre: point, angle: number, scale: fc.double({ min: 0.1, max: 4, noNaN: true }) });
  fc.assert(
    fc.property(placements, point, (placement, at) => {
      expect(distance(toCourse(placement, toWorld(placement, at)), at)).toBeLessThan(1e-8);
    }),
    { seed: 1 },
  );
});

test.each([
  ["16:9", -Math.atan2(280, 210)],
  ["9:16", Math.PI / 2 - Math.atan2(280, 210)],
])("at %s, north is turned with the river", (aspect, angle) => {
  const { placement } = begin({}, { "show.aspect": aspect }).show.landscape.run.realRun.start;
  expect(Math.abs(placement.angle - angle)).toBeLessThan(0.3);
  const [from, north] = [toWorld(placement, [0, 0]), toWorld(placement, [0, -1])];
  expect(Math.atan2(north[0] - from[0], from[1] - north[1])).toBeCloseTo(placement.angle);
});

test("a run holds the real course, names it, says that the rest is no forecast, and moves off slowly", () => {
  const visit = begin({ year: 2020 });
  const { show } = visit;
  const atStart = show.river.centerline;
  visit.wait(44.9);
  expect([show.river.centerline, show.landscape.years]).toEqual([atStart, 0]);
  expect(strayFrom(show, LATEST)).toBeLessThan(0.4);
  expect(stageAt(show.history.realRiver, show.landscape.years)).toBe("present");
  visit.wait(18);
  expect(stageAt(show.history.realRiver, show.landscape.years)).toBe("future");
  expect(show.river.centerline).not.toEqual(atStart);
  expect(show.landscape.years).toBeCloseTo(22, -1);
  expect(
    visit
      .since(0, "caption")
      .filter(({ id }) => id.startsWith("river-"))
      .map(({ text }) => text),
  ).toEqual(["Testwater. This is its course in 2020.", "What follows is one possible future, not a forecast."]);
});

test("earlier courses are played first, with their cutoff, and never jump elsewhere", () => {
  const visit = begin(WITH_HISTORY);
  const { show } = visit;
  expect(strayFrom(show, EARLIER)).toBeLessThan(0.4);
  expect(strayFrom(show, LATEST)).toBeGreaterThan(3);
  visit.wait(13);
  expect(show.landscape.years).toBeCloseTo(15);
  expect(strayFrom(show, [...EARLIER, ...LATEST])).toBeLessThan(2);
  visit.wait(9.1);
  expect([show.landscape.years, show.landscape.run.realRun.stage]).toEqual([30, "present"]);
  expect(strayFrom(show, LATEST)).toBeLessThan(0.4);
  expect(show.history.records.filter(({ kind }) => kind === "lake").length).toBeGreaterThan(0);
  expect(visit.since(0, "caption")[0].text).toBe("Testwater, as it has really moved since 1987.");
});

test.each([2, 10, 25, 75])("a run that restarts after %i s carries on exactly", (seconds) => {
  const { show } = begin(WITH_HISTORY, { "idle.enabled": false });
  for (let i = 0; i < 60 * seconds; i++) show.step();
  const history = structuredClone(show.history);
  const resumed = new Show(show.settings, 1, { tick: show.tick, time: 0, history, checkpoint: show.save() });
  for (const one of [show, resumed]) for (let i = 0; i < 90; i++) one.step();
  expect([resumed.river.centerline, resumed.landscape.years]).toEqual([show.river.centerline, show.landscape.years]);
  expect(resumed.history.clearedAt).toBe(1);
});

test("a touch during the history gets the live river at once", () => {
  const visit = begin(WITH_HISTORY);
  visit.wait(6);
  visit.tap(1, [0, 15]);
  expect(visit.show.landscape.run.realRun.stage).toBe("future");
  expect(visit.show.landscape.years).toBeCloseTo(30, 0);
  expect(visit.show.river.channel.marked).toBe(true);
});

test(
  "places stand where the map puts them, with no tools, and a town is taken only if the venue allows it",
  { tags: ["slow"] },
  () => {
    const later = begin({}, { "show.loop_minutes": 0, "river.widths_per_year": 0.1 });
    later.wait(83);
    const { placement } = later.show.landscape.run.realRun.start;
    const doomed = later.show.river.centerline
      .filter(([x]) => Math.abs(x) < 40)
      .map((point) => toCourse(placement, point))
      .find((point) => Math.min(...LATEST.map((other) => distance(point, other))) > 2);
    const places = [
      { name: "Doomed", kind: "town", at: doomed },
      { name: "The bridge", kind: "marker", at: placement.centre },
      { name: "Far away", kind: "town", at: [9000, 9000] },
    ];
    const visit = begin(
      { places },
      { "river.takes_places": true, "show.loop_minutes": 0, "river.widths_per_year": 0.1 },
    );
    const { towns } = visit.show.landscape.structures;
    const markers = () => markersOf(visit.show.history.realRiver, towns.all).map(({ name }) => name);
    visit.wait(13);
    expect(towns.all).toMatchObject([{ name: "Doomed", state: "standing", at: toWorld(placement, doomed) }]);
    expect(markers()).toEqual(["The bridge"]);
    visit.wait(83);
    expect(visit.since(0, "town").at(-1)).toMatchObject({ name: "Doomed", state: "lost" });
    const spared = begin({ places }, { "show.loop_minutes": 0, "river.widths_per_year": 0.1 });
    spared.wait(96);
    expect(spared.show.landscape.structures.towns.all).toMatchObject([{ name: "Doomed", state: "standing" }]);
    expect(markers()).toEqual(["Doomed", "The bridge"]);
  },
);

test(
  "left alone, it goes back to its past after a century, and the tray's button brings back today",
  { tags: ["slow"] },
  () => {
    const visit = begin(WITH_HISTORY, { "show.programme": "film", "show.tools": true });
    const { landscape } = visit.show;
    let latest = 0;
    visit.wait(160, () => (latest = Math.max(latest, landscape.simulatedYears)));
    expect(latest).toBeCloseTo(100, 0);
    expect(visit.since(0, "cue").map(({ name }) => name)).toEqual(["past", "today", "future", "past"]);
    visit.tap(1, [0, 15]);
    visit.wait(3);
    visit.tap(2, visit.button("today"));
    visit.wait(1);
    expect([landscape.run.realRun.stage, landscape.years, strayFrom(visit.show, LATEST) < 0.4]).toEqual([
      "present",
      30,
      true,
    ]);
  },
);

test("with no name or year, it says neither", () => {
  const visit = begin({ name: "" });
  visit.wait(5);
  const { mapKey, years } = takeSnapshot(visit.show);
  expect(visit.since(0, "caption")[0].text).toBe("A real river, as it was mapped.");
  expect([0, 30].map((ahead) => yearLabel(years + ahead, mapKey, visit.show.history.realRiver))).toEqual([
    "",
    "30 years on",
  ]);
});

test(
  "a fit finds a made river's rate and its fast bends, and the band holds most of what follows",
  { tags: ["slow"] },
  () => {
    const truth = freeRiver(LATEST, "truth");
    const middle = LATEST[LATEST.length >> 1][0];
    truth.land = { erodibilityAt: (x) => (x < middle ? 0.5 : 1.5), opensChute: () => false };
    truth.migrationRate = 0.04 / MEAN_BANK_SHARE / 5;
    const courses = [0, 5, 10].map(
      (years, i) => (truth.step(5 * years), { year: [1995, 2000, 2010][i], course: truth.centerline }),
    );
    const { rate, samples } = fitBanks(courses[1], [courses[0]]);
    const erodibility = (isFast) => mean(samples.flatMap(([x, , value]) => (x > middle === isFast ? value : [])));
    expect(rate).toBeCloseTo(0.04, 1.6);
    // The true ratio is 3. The fit leans toward the mean on purpose.
    expect(erodibility(true) / erodibility(false)).toBeCloseTo(2, 0.5);
    const { skill, held } = hindcast(courses, 2000, 2010);
    expect([skill > 0.5, held > 0.7]).toEqual([true, true]);
  },
);

test("a venue's own rate is used, even if it is the usual one, and a fader near 0 gives the slowest", () => {
  const rateAt = (widths_per_year) => begin({}).show.landscape.run.realRun.rateWith({ widths_per_year });
  expect([0, 0.017, 1e-9].map(rateAt)).toEqual([0.005, 0.017, 0.0005]);
});

test("under a venue's own programme, it still goes back to its past after a century", { tags: ["slow"] }, () => {
  const visit = begin({}, { "show.programme": "evening.toml" });
  let latest = 0;
  visit.wait(200, () => (latest = Math.max(latest, visit.show.landscape.simulatedYears)));
  expect(latest).toBeCloseTo(100, 0);
});

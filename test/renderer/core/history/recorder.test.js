import { expect, test } from "vitest";
import { encode } from "#app/data/codec.ts";
import { pointsOfRecord } from "#core/history/lines.ts";
import { FLOODPLAIN_MEMORY, RecentHistory } from "#core/history/recent-history.ts";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { Show } from "#core/show/show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { FINGER, SENDER } from "#support/actors.js";
import { decode } from "#app/data/codec.ts";
import { settingsWith } from "#support/settings.js";
import { distance } from "#support/shapes.js";

const TAP = { type: "perturb", x: 0.4, y: 0.35, strength: 1, actor: FINGER };
const run = (simulation, seconds) => Array.from({ length: 60 * seconds }, () => simulation.step());
const gap = (point, line) => Math.min(...line.map((other) => distance(point, other)));

function stopped(show) {
  const checkpoint = decode(encode(show.save()));
  return { tick: show.tick, time: show.recorder.time, history: structuredClone(show.history), checkpoint };
}

test.each(["night", "classic"])("%s resumes from a checkpoint bit for bit, whatever the screen", (preset) => {
  const settings = settingsWith({ "show.preset": preset, "show.pace": 3 });
  const show = new Show(settings);
  show.apply(TAP);
  run(show, 28);
  show.apply(TAP);
  const resumed = new Show(settings, 9 / 16, stopped(show));
  for (const one of [show, resumed]) run(one, 10);
  expect(show.cutoffs).toBeGreaterThan(0);
  expect(JSON.stringify(resumed.save())).toBe(JSON.stringify(show.save()));
});

test("a new shape waits for the next river, and a new seed starts one; the floodplain stays", () => {
  const { show } = new InProcessShow(settingsWith());
  run(show, 3);
  const wide = new Show(settingsWith({ "show.aspect": "32:9" }), 1, stopped(show));
  expect([wide.landscape.world.aspect, wide.landscape.riverStartTick]).toEqual([16 / 9, 0]);
  const reseeded = new Show(settingsWith({ "show.aspect": "32:9", "show.seed": "other" }), 1, stopped(show));
  run(reseeded, 1);
  expect([reseeded.landscape.world.aspect, reseeded.landscape.riverStartTick]).toEqual([32 / 9, 180]);
  const { records, occupancy } = reseeded.history;
  expect(records.map(({ kind }) => kind).join()).toMatch(/^river,ground,(scar,){3}lake,river,ground(,scar)+$/);
  expect(occupancy.counts.reduce((sum, count) => sum + count)).toBeGreaterThan(
    show.history.occupancy.counts.reduce((sum, count) => sum + count),
  );
});

test("a scar lies on the river, and overlaps the one before it even through a touch", () => {
  const simulation = new InProcessShow(settingsWith());
  run(simulation, 12);
  simulation.show.apply(TAP);
  run(simulation, 3);
  const scars = simulation.show.history.linesBetween(11 * 60).map(pointsOfRecord);
  const inView = (line) => line.filter(([x]) => Math.abs(x) < 50);
  const recorded = scars.at(-1);
  const { centerline } = simulation.show.river;
  for (const point of inView(recorded)) expect(gap(point, centerline)).toBeLessThan(0.015);
  for (const [i, scar] of scars.slice(1).entries())
    expect(Math.max(...inView(scar).map((point) => gap(point, scars[i])))).toBeLessThan(1.2);
});

test("the past holds ten minutes of strata, however many are added", () => {
  const history = new RecentHistory();
  const points = Int16Array.of(0, 0, 0);
  for (let tick = 60; tick <= 3 * FLOODPLAIN_MEMORY; tick += 60)
    history.add([{ kind: "scar", tick, aspect: 1, points }]);
  expect([history.records.length, Math.max(...history.occupancy.counts)]).toEqual([600, 1800]);
});

test("a visitor's bend is marked until it is cut off, and so is its lake", () => {
  const simulation = new InProcessShow(settingsWith());
  run(simulation, 1);
  simulation.show.apply(TAP);
  const cutoffs = run(simulation, 75).flatMap(({ events }) => events.filter(({ type }) => type === "cutoff"));
  expect(new Set(cutoffs.map(({ visitor }) => visitor))).toEqual(new Set([true, false]));
  const marks = simulation.show.history.records.flatMap(({ kind, points }) => (kind === "lake" ? points.at(-1) : []));
  expect(Math.max(...marks)).toBeGreaterThanOrEqual(3);
});

test(
  "left alone it replays as a time-lapse of about 40 s with no bursts, and a touch ends that at once",
  { tags: ["slow"] },
  () => {
    const simulation = new InProcessShow(settingsWith({ "show.replay_minutes": 2.5 }));
    expect(run(simulation, 149).some(({ replaying }) => replaying)).toBe(false);
    // It waits for a cutoff, and then for a caption to end.
    while (!simulation.step().replaying) expect(simulation.show.tick).toBeLessThan((150 + 60 + 12) * 60);
    const before = takeSnapshot(simulation.show);
    run(simulation, 1);
    const during = takeSnapshot(simulation.show);
    expect(during.shownTick - before.shownTick).toBe(5 * 60);
    expect([during.sparks.length, during.ghosts.length]).toEqual([0, 0]);
    const shown = simulation.show.replay.state.shownTick;
    simulation.router.submit(TAP, FINGER);
    expect(takeSnapshot(simulation.show).shownTick).toBe(simulation.show.tick);

    simulation.router.submit({ type: "replay" }, SENDER);
    const lasted = run(simulation, 60).filter(({ replaying }) => replaying).length / 60;
    expect(Math.abs(lasted - 40)).toBeLessThan(6);
    expect(shown).toBeLessThan(simulation.show.tick);
  },
);

test("a replay waits while the show is paused, and its river moves at every tick", () => {
  const simulation = new InProcessShow(settingsWith());
  run(simulation, 60);
  simulation.router.submit({ type: "replay" }, SENDER);
  while (!simulation.step().replaying);
  run(simulation, 8);
  const middles = Array.from({ length: 30 }, () => {
    simulation.step();
    const { river } = takeSnapshot(simulation.show);
    return river[RIBBON_STRIDE * 100 + 1];
  });
  expect(new Set(middles).size).toBe(30);

  const { shownTick } = takeSnapshot(simulation.show);
  simulation.router.submit({ type: "pause", paused: true }, SENDER);
  run(simulation, 2);
  expect(takeSnapshot(simulation.show).shownTick).toBe(shownTick);
  simulation.router.submit({ type: "pause", paused: false }, SENDER);
  expect(simulation.step().replaying).toBe(true);
});

import { expect, test } from "vitest";
import { Batches } from "../../../renderer/show/batches.ts";
import { Past, WINDOW } from "../../../renderer/show/past.ts";
import { Show } from "../../../renderer/show/show.ts";
import { snapshotOf } from "../../../renderer/show/snapshot.ts";
import { pointsOf } from "../../../renderer/show/strata.ts";
import { Unattended } from "../../../renderer/show/unattended.ts";
import { settingsWith } from "../../support/settings.js";
import { distance } from "../../support/shapes.js";

const TAP = { type: "perturb", x: 0.4, y: 0.35, strength: 1, source: "touch" };
const run = (piece, seconds) => Array.from({ length: 60 * seconds }, () => piece.step());
const gap = (point, line) => Math.min(...line.map((other) => distance(point, other)));

function stopped(show) {
  const checkpoint = JSON.parse(JSON.stringify(show.save()));
  return { tick: show.tick, time: show.recorder.time, past: structuredClone(show.recorder.past), checkpoint };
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
  const { show } = new Unattended(settingsWith());
  run(show, 3);
  const wide = new Show(settingsWith({ "show.aspect": "32:9" }), 1, stopped(show));
  expect([wide.world.aspect, wide.born]).toEqual([16 / 9, 0]);
  const reseeded = new Show(settingsWith({ "show.aspect": "32:9", "show.seed": "other" }), 1, stopped(show));
  run(reseeded, 1);
  expect([reseeded.world.aspect, reseeded.born]).toEqual([32 / 9, 180]);
  const { strata, deep } = reseeded.recorder.past;
  expect(strata.map(({ kind }) => kind).join()).toMatch(/^(scar,){3}lake(,scar)+$/);
  expect(deep.counts.reduce((sum, count) => sum + count)).toBeGreaterThan(
    show.recorder.past.deep.counts.reduce((sum, count) => sum + count),
  );
});

test("a scar lies on the river, and overlaps the one before it even through a touch", () => {
  const piece = new Unattended(settingsWith());
  run(piece, 12);
  piece.show.apply(TAP);
  run(piece, 3);
  const scars = piece.show.recorder.past.between(11 * 60).map(pointsOf);
  const inView = (line) => line.filter(([x]) => Math.abs(x) < 50);
  const recorded = scars.at(-1);
  const { centerline } = piece.show.river;
  for (const point of inView(recorded)) expect(gap(point, centerline)).toBeLessThan(0.015);
  for (const [i, scar] of scars.slice(1).entries())
    expect(Math.max(...inView(scar).map((point) => gap(point, scars[i])))).toBeLessThan(1.2);
});

test("a clock that jumps back does not turn the record back, and is caught up with", () => {
  const show = new Show(settingsWith());
  const batches = new Batches(show);
  const clock = (tick) => 1e12 + (tick * 1000) / 60 - (tick > 120 ? 4000 : 0);
  for (let tick = 1; tick <= 900; tick++) show.step(clock(tick));
  const times = batches.take().strata.map(({ time }) => time);
  expect(times.every((time, i) => i === 0 || time > times[i - 1])).toBe(true);
  expect(times.at(-1)).toBe(clock(900));
});

test("the past holds ten minutes of strata, however many are added", () => {
  const past = new Past();
  const points = Int16Array.of(0, 0, 0);
  for (let tick = 60; tick <= 3 * WINDOW; tick += 60) past.add([{ kind: "scar", tick, aspect: 1, points }]);
  expect([past.strata.length, Math.max(...past.deep.counts)]).toEqual([600, 1800]);
});

test("a visitor's bend is marked until it is cut off, and so is its lake", () => {
  const piece = new Unattended(settingsWith());
  run(piece, 1);
  piece.show.apply(TAP);
  const cutoffs = run(piece, 75).flatMap(({ events }) => events.filter(({ type }) => type === "cutoff"));
  expect(new Set(cutoffs.map(({ visitor }) => visitor))).toEqual(new Set([true, false]));
  const marks = piece.show.recorder.past.strata.flatMap(({ kind, points }) => (kind === "lake" ? points.at(-1) : []));
  expect(Math.max(...marks)).toBeGreaterThanOrEqual(3);
});

test("left alone it replays at 30 times the speed with no bursts, and a touch ends that at once", () => {
  const piece = new Unattended(settingsWith({ "show.replay_minutes": 2.5 }));
  expect(run(piece, 149).some(({ replaying }) => replaying)).toBe(false);
  // It waits for a cutoff, and then for a caption to end.
  while (!piece.step().replaying) expect(piece.show.tick).toBeLessThan((150 + 60 + 12) * 60);
  const before = snapshotOf(piece.show);
  run(piece, 1);
  const during = snapshotOf(piece.show);
  expect(during.moment - before.moment).toBe(30 * 60);
  expect([during.sparks.length, during.ghosts.length]).toEqual([0, 0]);
  const shown = piece.show.replay.moment;
  piece.conductor.submit(TAP, "touch");
  expect(snapshotOf(piece.show).moment).toBe(piece.show.tick);

  const recorded = piece.show.tick / 60;
  piece.conductor.submit({ type: "replay" }, "osc");
  const lasted = run(piece, 25).filter(({ replaying }) => replaying).length;
  expect(lasted / 60).toBeCloseTo(recorded / 29, 0);
  expect(shown).toBeLessThan(piece.show.tick);
});

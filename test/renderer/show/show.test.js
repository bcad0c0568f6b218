import { expect, test } from "vitest";
import { Metronome } from "../../../renderer/show/metronome.ts";
import { Show } from "../../../renderer/show/show.ts";
import { snapshotOf } from "../../../renderer/show/snapshot.ts";
import { Unattended } from "../../../renderer/show/unattended.ts";
import { positionOf } from "../../../renderer/show/world.ts";
import { settingsWith, SHAPES } from "../../support/settings.js";

const run = (show, ticks) => Array.from({ length: ticks }, () => show.step());

test.each(
  SHAPES.flatMap((shape) => [
    [...shape, -1],
    [...shape, 1],
  ]),
)("in %s at %s, one tap to side %i grows three widths deep within 8 s", (preset, aspect, side) => {
  const show = new Show(settingsWith({ "show.preset": preset, "show.aspect": aspect }));
  const across = show.world.upright ? 0 : 1;
  const [x, y] = [0, 1].map((axis) => (axis === across ? 0.5 + 0.1 * side : 0.5));
  show.apply({ type: "perturb", x, y, strength: 1 });
  run(show, 8 * 60);
  const depths = show.river.centerline
    .filter((point) => Math.abs(point[1 - across]) < 15)
    .map((point) => (side * point[across]) / show.river.width);
  expect(Math.max(...depths)).toBeGreaterThan(3);
  expect(Math.max(...depths)).toBeGreaterThan(-2 * Math.min(...depths));
});

test.each(["night", "classic"])("%s is the same river bit for bit, drawn at 30, 60 or 144 Hz", (preset) => {
  const stamped = new Map([
    [30, { type: "perturb", x: 0.3, y: 0.2, strength: 1 }],
    [31, { type: "drag", x: 0.35, y: 0.2, strength: 1 }],
    [701, { type: "perturb", x: 0.8, y: 0.9, strength: 0.5 }],
  ]);
  const [slow, usual, fast] = [30, 60, 144].map((hertz) => {
    const piece = new Unattended(settingsWith({ "show.preset": preset, "show.pace": 5 }));
    const metronome = new Metronome(0);
    for (let frame = 0; frame <= 24 * hertz; frame++) {
      for (let due = metronome.due((1000 * frame) / hertz + 1); due > 0; due--) {
        if (stamped.has(piece.show.tick)) piece.conductor.submit(stamped.get(piece.show.tick), "touch");
        piece.step();
      }
      snapshotOf(piece.show);
    }
    expect(piece.show.tick).toBe(24 * 60);
    expect(piece.show.cutoffs).toBeGreaterThan(0);
    return JSON.stringify(piece.show.river.save());
  });
  expect([slow, fast]).toEqual([usual, usual]);
});

test("classic is pinned at 5% and 95% of the middle line, and glows within 0.03 of the picture's length", () => {
  const { river, world } = new Show(settingsWith({ "show.preset": "classic" }));
  expect([river.centerline[0], river.centerline.at(-1)].map((end) => positionOf(world.bounds, end))).toEqual([
    { x: expect.closeTo(0.05), y: 0.5 },
    { x: expect.closeTo(0.95), y: 0.5 },
  ]);
  expect([river.glowDistance, river.unit]).toEqual([0.03 * world.length, world.length]);
});

test("after a stall the clock catches up half a second, and no more", () => {
  const metronome = new Metronome(0);
  expect([metronome.due(3_600_001), metronome.due(3_600_018)]).toEqual([30, 1]);
});

test("pausing holds the river, and a change of law starts a new one", () => {
  const { show, conductor } = new Unattended(settingsWith());
  run(show, 10);
  conductor.submit({ type: "pause", paused: true }, "osc");
  const before = show.river.centerline;
  conductor.submit({ type: "perturb", x: 0.5, y: 0.2, strength: 1 }, "osc");
  run(show, 10);
  expect([show.tick, show.river.centerline]).toEqual([10, before]);
  conductor.submit({ type: "preset", name: "classic" }, "osc");
  expect([show.born, show.river.count, show.river.centerline[0]]).toEqual([10, 400, [-45, 0]]);
});

test("only live settings can be changed by a command", () => {
  const { show, conductor } = new Unattended(settingsWith());
  conductor.submit({ type: "set", name: "show.captions", value: 0 }, "osc");
  expect(show.settings.show.captions).toBe(false);
  expect(() => conductor.submit({ type: "set", name: "OSC.port", value: 1 }, "osc")).toThrow(
    /only be changed in the settings file/,
  );
});

test("a crowd pushing one way for half a minute cannot drive the river off the picture", () => {
  const show = new Show(settingsWith());
  for (let tick = 0; tick < 1800; tick++) {
    if (tick % 6 === 0) show.apply({ type: "perturb", x: (tick * 0.0137) % 1, y: 0, strength: 1 });
    show.step();
  }
  const heights = show.river.centerline.map(([, y]) => y);
  expect(Math.min(...heights)).toBeGreaterThan(show.world.bounds[1]);
  expect(Math.min(...heights)).toBeLessThan(-15);
});

test.each([
  ["night", 0.5],
  ["night", 0.47],
  ["classic", 0.5],
])(
  "in %s the river finds its way round a rock set down at y = %d, stays out of it, and returns when it is lifted",
  (preset, y) => {
    const piece = new Unattended(settingsWith({ "show.preset": preset, "show.pace": 2 }));
    const rocks = [
      { x: 0.5, y },
      { x: 0.25, y: 0.4 },
      { x: 0.28, y: 0.45 },
    ];
    const clearance = () =>
      Math.min(
        ...rocks.flatMap((rock) =>
          piece.show.river.centerline.map(([px, py]) =>
            Math.hypot(px - 100 * (rock.x - 0.5), py - 56.25 * (rock.y - 0.5)),
          ),
        ),
      );
    const watch = (seconds) => Array.from({ length: 4 * seconds }, () => (run(piece, 15), clearance()));
    piece.conductor.submit({ type: "rocks", rocks }, "tuio");
    run(piece, 120);
    const clearances = watch(90);
    expect(clearances.filter((gap) => gap < 2.5).length).toBe(0);
    expect(piece.show.cutoffs).toBeGreaterThan(5);
    piece.conductor.submit({ type: "rocks", rocks: [] }, "tuio");
    expect(Math.min(...watch(60))).toBeLessThan(1);
  },
);

test("a flood of commands is held to what the show can take, and a fader's last value always arrives", () => {
  const piece = new Unattended(settingsWith());
  for (let i = 1; i <= 500; i++) {
    piece.conductor.submit({ type: "perturb", x: i / 500, y: 0.4, strength: 0.1 }, "osc");
    piece.conductor.submit({ type: "set", name: "look.grain", value: i / 5000 }, "osc");
  }
  piece.conductor.submit({ type: "perturb", x: 0.5, y: 0.4, strength: 1 }, "touch");
  expect(piece.conductor.perturbations).toMatchObject({ osc: 80, touch: 1 });
  expect(() => [1, 2, 3].forEach(() => piece.conductor.submit({ type: "new" }, "osc"))).toThrow(/too many/);
  run(piece, 30);
  expect(piece.show.settings.look.grain).toBe(0.1);
});

import { expect, test } from "vitest";
import { Activity } from "#app/control/console/activity.ts";
import { ROCKS_ACTOR } from "#core/events/actor.ts";
import { perturbationSource } from "#core/events/events.ts";
import { BatchCutter } from "#core/show/batches.ts";
import { FixedTimestep } from "#core/basics/fixed-timestep.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { Show } from "#core/show/show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { fractionsOf } from "#core/geometry/world.ts";
import { FINGER, SENDER } from "#support/actors.js";
import { FakeClock } from "#support/fake-clock.js";
import { scratchFolder } from "#support/folders.js";
import { settingsWith, SHAPES } from "#support/settings.js";

const run = (show, ticks) => Array.from({ length: ticks }, () => show.step());

test.each(
  SHAPES.flatMap((shape) => [
    [...shape, -1],
    [...shape, 1],
  ]),
)("in %s at %s, one tap to side %i grows three widths deep within 8 s", (preset, aspect, side) => {
  const show = new Show(settingsWith({ "show.preset": preset, "show.aspect": aspect }));
  const across = show.landscape.world.portrait ? 0 : 1;
  const [x, y] = [0, 1].map((axis) => (axis === across ? 0.5 + 0.1 * side : 0.5));
  show.apply({ type: "perturb", x, y, strength: 1, actor: FINGER });
  run(show, 8 * 60);
  const depths = show.river.centerline
    .filter((point) => Math.abs(point[1 - across]) < 15)
    .map((point) => (side * point[across]) / show.river.width);
  expect(Math.max(...depths)).toBeGreaterThan(3);
  expect(Math.max(...depths)).toBeGreaterThan(-2 * Math.min(...depths));
});

test.each(["night", "classic"])(
  "%s is the same river bit for bit, drawn at 30, 60 or 144 Hz",
  { tags: ["slow"] },
  (preset) => {
    const stamped = new Map([
      [30, { type: "perturb", x: 0.3, y: 0.2, strength: 1 }],
      [31, { type: "drag", x: 0.35, y: 0.2, strength: 1 }],
      [701, { type: "perturb", x: 0.8, y: 0.9, strength: 0.5 }],
    ]);
    const [slow, usual, fast] = [30, 60, 144].map((hertz) => {
      const simulation = new InProcessShow(settingsWith({ "show.preset": preset, "show.pace": 5 }));
      const timestep = new FixedTimestep(0);
      for (let frame = 0; frame <= 24 * hertz; frame++) {
        for (let due = timestep.takeDueTicks((1000 * frame) / hertz + 1); due > 0; due--) {
          if (stamped.has(simulation.show.tick)) simulation.router.submit(stamped.get(simulation.show.tick), FINGER);
          simulation.step();
        }
        takeSnapshot(simulation.show);
      }
      expect(simulation.show.tick).toBe(24 * 60);
      expect(simulation.show.cutoffs).toBeGreaterThan(0);
      return JSON.stringify(simulation.show.river.save());
    });
    expect([slow, fast]).toEqual([usual, usual]);
  },
);

test("classic is pinned at 5% and 95% of the middle line, and glows within 0.03 of the picture's length", () => {
  const { river, world } = new Show(settingsWith({ "show.preset": "classic" })).landscape;
  expect([river.centerline[0], river.centerline.at(-1)].map((end) => fractionsOf(world.bounds, end))).toEqual([
    { x: expect.closeTo(0.05), y: 0.5 },
    { x: expect.closeTo(0.95), y: 0.5 },
  ]);
  expect([river.glowDistance, river.unit]).toEqual([0.03 * world.length, world.length]);
});

test("after a stall the clock catches up half a second, and no more", () => {
  const timestep = new FixedTimestep(0);
  expect([timestep.takeDueTicks(3_600_001), timestep.takeDueTicks(3_600_018)]).toEqual([30, 1]);
});

test("pausing holds the river, and a change of law starts a new one", () => {
  const { show, router } = new InProcessShow(settingsWith());
  run(show, 10);
  router.submit({ type: "pause", paused: true }, SENDER);
  const before = show.river.centerline;
  router.submit({ type: "perturb", x: 0.5, y: 0.2, strength: 1 }, SENDER);
  run(show, 10);
  expect([show.tick, show.river.centerline]).toEqual([10, before]);
  router.submit({ type: "preset", name: "classic" }, SENDER);
  expect([show.landscape.riverStartTick, show.river.count, show.river.centerline[0]]).toEqual([10, 400, [-45, 0]]);
});

test("every event has its tick, a touch has its actor, and a flood announces each phase", { tags: ["slow"] }, () => {
  const simulation = new InProcessShow(settingsWith({ "idle.enabled": false, "story.lines": [] }));
  run(simulation, 5);
  simulation.router.submit({ type: "perturb", x: 0.5, y: 0.4, strength: 1 }, FINGER);
  simulation.router.submit({ type: "flood" }, SENDER);
  expect(
    Array.from({ length: 1600 }, () => simulation.step().events)
      .flat()
      .filter(({ type }) => type !== "cutoff"),
  ).toEqual([
    { type: "touch", tick: 5, x: 0.5, y: 0.4, at: [0, -5.625], side: 0, actor: FINGER, bends: true },
    { type: "flood", tick: 6, phase: "rising" },
    { type: "flood", tick: expect.any(Number), phase: "crest" },
    { type: "flood", tick: expect.any(Number), phase: "falling" },
    { type: "flood", tick: 1505, phase: "over" },
  ]);
});

test("the status and the archive count the same touches: those that reached the river", () => {
  const simulation = new InProcessShow(settingsWith({ "idle.enabled": false }));
  const [batches, activity] = [
    new BatchCutter(simulation.show),
    new Activity({ clock: new FakeClock(0) }, scratchFolder()),
  ];
  const commands = [
    [{ type: "perturb", x: 0.5, y: 0.4, strength: 1 }, FINGER],
    [{ type: "rocks", rocks: [{ x: 0.2, y: 0.2 }] }, ROCKS_ACTOR],
    [{ type: "pause", paused: true }, SENDER],
    [{ type: "perturb", x: 0.5, y: 0.4, strength: 1 }, SENDER],
  ];
  for (const command of commands) {
    simulation.router.submit(...command);
    activity.onReport(simulation.step());
  }
  expect([batches.step(), batches.take().touches]).toEqual([true, { touch: 1, tuio: 1 }]);
  expect(activity.perturbations).toEqual({ touch: 1, tuio: 1, osc: 0, idle: 0 });
});

test("only live settings can be changed by a command", () => {
  const { show, router } = new InProcessShow(settingsWith());
  router.submit({ type: "set", name: "show.captions", value: 0 }, SENDER);
  expect(show.settings.show.captions).toBe(false);
  expect(() => router.submit({ type: "set", name: "OSC.port", value: 1 }, SENDER)).toThrow(
    /only be changed in the settings file/,
  );
});

test("a crowd pushing one way for half a minute cannot drive the river off the picture", () => {
  const show = new Show(settingsWith());
  for (let tick = 0; tick < 1800; tick++) {
    if (tick % 6 === 0) show.apply({ type: "perturb", x: (tick * 0.0137) % 1, y: 0, strength: 1, actor: FINGER });
    show.step();
  }
  const heights = show.river.centerline.map(([, y]) => y);
  expect(Math.min(...heights)).toBeGreaterThan(show.landscape.world.bounds[1]);
  expect(Math.min(...heights)).toBeLessThan(-15);
});

test.each([
  ["night", 0.5],
  ["night", 0.47],
  ["classic", 0.5],
])(
  "in %s the river finds its way round a rock set down at y = %d, stays out of it, and returns when it is lifted",
  { tags: ["slow"] },
  (preset, y) => {
    const simulation = new InProcessShow(settingsWith({ "show.preset": preset, "show.pace": 2 }));
    const rocks = [
      { x: 0.5, y },
      { x: 0.25, y: 0.4 },
      { x: 0.28, y: 0.45 },
    ];
    const clearance = () =>
      Math.min(
        ...rocks.flatMap((rock) =>
          simulation.show.river.centerline.map(([px, py]) =>
            Math.hypot(px - 100 * (rock.x - 0.5), py - 56.25 * (rock.y - 0.5)),
          ),
        ),
      );
    const watch = (seconds) => Array.from({ length: 4 * seconds }, () => (run(simulation, 15), clearance()));
    simulation.router.submit({ type: "rocks", rocks }, ROCKS_ACTOR);
    run(simulation, 120);
    const clearances = watch(90);
    expect(clearances.filter((gap) => gap < 2.5).length).toBe(0);
    expect(simulation.show.cutoffs).toBeGreaterThan(5);
    simulation.router.submit({ type: "rocks", rocks: [] }, ROCKS_ACTOR);
    expect(Math.min(...watch(60))).toBeLessThan(1);
  },
);

test("a flood of commands is held to what the show can take, and a fader's last value always arrives", () => {
  const simulation = new InProcessShow(settingsWith());
  for (let i = 1; i <= 500; i++) {
    simulation.router.submit({ type: "perturb", x: i / 500, y: 0.4, strength: 0.1 }, SENDER);
    simulation.router.submit({ type: "set", name: "look.grain", value: i / 5000 }, SENDER);
  }
  simulation.router.submit({ type: "perturb", x: 0.5, y: 0.4, strength: 1 }, FINGER);
  const sources = simulation.step().events.flatMap((event) => perturbationSource(event) ?? []);
  expect(sources).toEqual([...Array(80).fill("osc"), "touch"]);
  expect(() => [1, 2, 3].forEach(() => simulation.router.submit({ type: "new" }, SENDER))).toThrow(/too many/);
  // It is applied within a third of a second, and takes as long again to arrive.
  run(simulation, 45);
  expect(simulation.show.settings.look.grain).toBe(0.1);
});

test.each([
  ["night", "classic", ["rising", "over"]],
  ["classic", "night", []],
])("a change from %s to %s ends a flood only if its start was announced", (from, to, phases) => {
  const simulation = new InProcessShow(settingsWith({ "show.preset": from }));
  const events = [{ type: "flood" }, { type: "preset", name: to }].flatMap((command) => {
    simulation.router.submit(command, SENDER);
    return simulation.step().events;
  });
  expect(events.filter(({ type }) => type === "flood").map(({ phase }) => phase)).toEqual(phases);
});

test("40 sparks fly at 0.15 to 0.55 pictures a second, fall, fade and are gone within 2 s", () => {
  const show = new Show(settingsWith({ "show.preset": "classic" }));
  show.sparks.burst([0, 0]);
  const { all } = show.sparks.state;
  expect(all).toHaveLength(40);
  for (const { vx, vy, life } of all) {
    expect(Math.abs(Math.hypot(vx, vy + 8) - 35)).toBeLessThanOrEqual(20);
    expect(Math.abs(life - 90)).toBeLessThanOrEqual(30);
  }
  const { vx, vy, life } = all[0];
  show.step();
  expect(all[0]).toMatchObject({ vx: vx * 0.99, vy: expect.closeTo((vy + 0.5) * 0.99, 9) });
  expect(takeSnapshot(show).sparks[2]).toBeCloseTo((1 - 1 / life) ** 2, 6);
  run(show, 119);
  expect(takeSnapshot(show).sparks).toHaveLength(0);
});

import { expect, test } from "vitest";
import { Random } from "#core/basics/random.ts";
import { COMMANDS, parseCommand } from "#core/commands/commands.ts";
import { PRESENTER_ACTOR } from "#core/events/actor.ts";
import { poseOf } from "#core/geometry/camera-move.ts";
import { Camera, MAX_TILT, overview } from "#core/geometry/camera.ts";
import { fractionsOf, World } from "#core/geometry/world.ts";
import { distanceToRiver } from "#core/models/near-river.ts";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { farRiversIn } from "#core/picture/far-river.ts";
import { narrowestNeck } from "#core/show/take-report.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { ShowFrames } from "#core/sound/show-frames.ts";
import { trayButtons } from "#core/visitors/trays.ts";
import { FINGER } from "#support/actors.js";
import { distance, trace } from "#support/shapes.js";
import { Visit } from "#support/visitors.js";

const WORLD = new World(16 / 9).bounds;
const CLOSE = { x: 0.4, y: 0.6, widths: 20, tilt: 60, heading: 90 };

function randomPose(random) {
  const [x, y, zoom, tilt, heading] = [1, 1, 1, MAX_TILT, 360].map((most) => random.between(0, most));
  return { x, y, widths: 8 * 12 ** zoom, tilt, heading };
}

function visitWithCamera(options) {
  const visit = new Visit("camera", {
    seconds: 0,
    ...options,
    changes: { "river.flood_minutes": 0, ...options?.changes },
  });
  visit.goTo = (pose, seconds = 0, actor = FINGER) =>
    visit.simulation.router.submit({ type: "camera", pose, seconds }, actor);
  return visit;
}

test("seen whole from above, every point of the picture is the same point of the world", () => {
  for (const aspect of [16 / 9, 9 / 16, 4]) {
    const { bounds } = new World(aspect);
    const camera = new Camera(overview(bounds, 0.7), bounds, 0.7);
    expect([camera.project([13.7, -9.1]), camera.unproject([13.7, -9.1])]).toEqual([
      [13.7, -9.1],
      [13.7, -9.1],
    ]);
  }
});

test("at any pose, the target is in the middle with so many widths across, and land comes back to its pixel", () => {
  const random = new Random("poses", "test");
  for (let i = 0; i < 300; i++) {
    const pose = randomPose(random);
    const camera = new Camera(pose, WORLD, 0.8);
    expect(distance(camera.project(camera.target), [0, 0])).toBeLessThan(1e-9);
    expect(distance(camera.unproject([-50, 0]), camera.unproject([50, 0]))).toBeCloseTo(0.8 * pose.widths, 6);
    const point = [random.between(-50, 50), random.between(Math.max(-28, camera.farRow), 28)];
    expect(distance(camera.project(camera.unproject(point)), point)).toBeLessThan(1e-6);
  }
});

test("a heading of 90 looks downstream, with the right bank to the right", () => {
  const camera = new Camera({ ...CLOSE, x: 0.5, y: 0.5 }, WORLD, 1);
  expect(camera.project([3, 0])[1]).toBeLessThan(0);
  expect(camera.project([0, 3])[0]).toBeGreaterThan(0);
});

test("a touch on the sky, or on land beyond the world, lands inside the world", () => {
  const camera = new Camera({ ...CLOSE, tilt: 84 }, WORLD, 1);
  expect(camera.placeAt({ x: 0.5, y: 0 })).toEqual([50, expect.closeTo(5.625)]);
});

test("a move has no jump, starts and ends at rest, and turns the short way", () => {
  const move = {
    from: { ...CLOSE, widths: 100, heading: 350 },
    to: { ...CLOSE, x: 0.7, heading: 10 },
    age: 0,
    length: 600,
  };
  const poses = trace(600, (t) => poseOf(move, 600 * t));
  const steps = poses
    .slice(1)
    .map((pose, i) => Math.abs(pose.x - poses[i].x) + Math.abs(Math.log(pose.widths / poses[i].widths)));
  expect(Math.max(...steps)).toBeLessThan(0.007);
  expect(Math.max(steps[0], steps.at(-1))).toBeLessThan(1e-6);
  expect(poses[300].heading).toBeCloseTo(360);
});

test("the camera never moves under a finger, and goes on from where it stopped", () => {
  const visit = visitWithCamera();
  const { show } = visit;
  visit.goTo(CLOSE, 4);
  visit.wait(2);
  const stopped = show.camera.pose;
  visit.touch(1, [5, 5]);
  visit.wait(3, () => expect(show.camera.pose).toEqual(stopped));
  visit.goTo({ ...CLOSE, x: 0.2 }, 2);
  visit.wait(1, () => expect(show.camera.pose).toEqual(stopped));
  visit.lift(1);
  visit.wait(0.3);
  expect(show.camera.pose.widths).toBeCloseTo(stopped.widths, -0.5);
  visit.wait(3);
  expect(show.camera.pose).toEqual({ ...CLOSE, x: 0.2 });
});

test.each([0, 30, 60, 75, 85])("at a tilt of %i a drag follows the finger within half a width", (tilt) => {
  const visit = visitWithCamera({ seconds: 12 });
  const { river } = visit.show;
  const from = river.channel.point(river.channel.closestTo(0, 0));
  visit.goTo({ ...fractionsOf(WORLD, from), widths: 25, tilt, heading: 40 });
  const { camera } = visit.show;
  const to = [from[0], from[1] + 4];
  visit.drag(1, camera.project(from), camera.project(to), 1);
  visit.wait(0.5);
  expect(distanceToRiver(river, to)).toBeLessThan(0.5);
  expect(distance(visit.events.find(({ type }) => type === "touch").at, from)).toBeLessThan(1e-6);
});

test("a tray stays where it is on the screen, and its town lands on what is under the finger", () => {
  const visit = visitWithCamera({ setup: "table" });
  const { landscape } = visit.show;
  const trays = trayButtons(landscape);
  visit.goTo(CLOSE);
  expect(trayButtons(landscape)).toEqual(trays);
  const place = [-7, 9];
  visit.drag(1, trays.find(({ item }) => item === "town").at, visit.show.camera.project(place), 0.5);
  visit.lift(1);
  visit.wait(0.5);
  expect(distance(landscape.structures.towns.all.find(({ colour }) => colour !== undefined).at, place)).toBeLessThan(
    0.01,
  );
});

test("a gauge stays at its place in the world when the camera moves on", () => {
  const visit = visitWithCamera();
  visit.goTo(CLOSE);
  visit.simulation.router.submit({ type: "gauge", id: 1, x: 0.5, y: 0.5 }, FINGER);
  visit.goTo(undefined);
  expect(distance(takeSnapshot(visit.show).gauges[0].at, [-10, 5.625])).toBeLessThan(1e-9);
});

test("a cutoff is reported and heard where it is seen, and a neck out of view is neither", () => {
  const visit = visitWithCamera();
  const { show, simulation } = visit;
  visit.goTo({ x: 0.5, y: 0.5, widths: 100, tilt: 0, heading: 180 });
  let events;
  do ({ events } = simulation.step());
  while (!events.some(({ type }) => type === "cutoff"));
  const { x, at } = events.find(({ type }) => type === "cutoff");
  expect(x).toBeCloseTo(1 - fractionsOf(WORLD, at).x);
  expect(new ShowFrames().next(show, events).events.find(({ type }) => type === "cutoff").at[0]).toBeCloseTo(-at[0]);
  while (narrowestNeck(show).closeness < 0.3) simulation.step();
  visit.goTo({ x: 0, y: 0, widths: 8, tilt: 0, heading: 0 });
  expect(narrowestNeck(show).closeness).toBe(0);
});

test("the camera changes nothing of the river", () => {
  const [still, flown] = [visitWithCamera(), visitWithCamera()];
  flown.goTo(CLOSE, 10);
  for (const visit of [still, flown]) visit.wait(20);
  expect(flown.show.river.centerline).toEqual(still.show.river.centerline);
});

test("a calm show cuts, survey stays flat, and classic stays whole", () => {
  const poseIn = (changes) => {
    const visit = visitWithCamera({ changes });
    visit.goTo(CLOSE, changes["show.calm"] ? 10 : 0);
    return visit.show.camera.pose;
  };
  expect(poseIn({ "show.calm": true })).toEqual(CLOSE);
  expect(poseIn({ "show.preset": "survey" })).toEqual({ ...CLOSE, tilt: 0 });
  expect(poseIn({ "show.preset": "classic" })).toMatchObject({ x: 0.5, y: 0.5, tilt: 0, heading: 0 });
});

test("a presenter's camera moves in a pause, and is put back when the lesson ends", () => {
  const visit = visitWithCamera();
  const { router } = visit.simulation;
  const venues = { ...CLOSE, widths: 50 };
  visit.goTo(venues);
  router.submit({ type: "pause", paused: true }, PRESENTER_ACTOR);
  visit.goTo(CLOSE, 1, PRESENTER_ACTOR);
  visit.wait(1);
  expect(visit.show.camera.pose).toEqual(CLOSE);
  router.submit({ type: "end-lesson" }, PRESENTER_ACTOR);
  expect(visit.show.camera.pose).toEqual(venues);
});

test("by OSC it takes five or six numbers, or none, and says what is wrong with anything else", () => {
  const read = (...args) => parseCommand("camera", COMMANDS.camera.osc.read(args));
  expect(read()).toEqual({ type: "camera" });
  expect(read(0.4, 0.6, 20, "60", 90, 5)).toEqual({ type: "camera", pose: CLOSE, seconds: 5 });
  expect(COMMANDS.camera.osc.read([0])).toBeUndefined();
  expect(() => read(0.4, 0.6, 20)).toThrow(/x, y, widths, tilt and heading/);
  expect(() => read(0.4, 0.6, 20, 90, 0)).toThrow(/tilt.*0 to 85/);
  expect(() => read(0.4, 0.6, NaN, 0, 0)).toThrow(/widths/);
});

test("the far river joins each end of the real one, and reaches as far as can be seen", () => {
  const snapshot = takeSnapshot(visitWithCamera({ seconds: 30 }).show);
  const pointsOf = (ribbon) =>
    Array.from({ length: ribbon.length / RIBBON_STRIDE }, (_, i) => [
      ...ribbon.subarray(i * RIBBON_STRIDE, i * RIBBON_STRIDE + 2),
    ]);
  expect(farRiversIn(WORLD, snapshot)).toEqual([]);
  const [upstream, downstream] = farRiversIn([-400, -30, 400, 30], snapshot).map(pointsOf);
  const river = pointsOf(snapshot.river);
  expect(distance(upstream.at(-1), river[4]) + distance(downstream[0], river.at(-5))).toBeLessThan(1e-4);
  expect(Math.min(-upstream[0][0], downstream.at(-1)[0])).toBeGreaterThan(400);
});

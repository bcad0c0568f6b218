// Finds each subject of a shot, and frames it.

import { clamp, distance, type Point, pointBetween } from "../geometry/geometry.ts";
import { Camera, MAX_TILT, MIN_WIDTHS, overview, type Pose } from "../geometry/camera.ts";
import { shortestTurn } from "../geometry/camera-move.ts";
import { fractionsOf, pointAt } from "../geometry/world.ts";
import type { Subject } from "../commands/direction-commands.ts";
import { nearestOnRiver } from "../models/near-river.ts";
import { Landscape } from "../landscape/landscape.ts";
import { pointsOfRecord } from "../history/lines.ts";
import { ticks } from "../basics/ticks.ts";
import { Random } from "../basics/random.ts";
import { RecentHistory } from "../history/recent-history.ts";

/** A pose, and the one that the camera drifts on to. */
export type Framing = [arrive: Pose, driftTo?: Pose];

interface Scene {
  landscape: Landscape;
  history: RecentHistory;
  /** Where the camera is now. */
  from: Pose;
  random: Random;
}

/** The camera looks at nothing nearer to the world's ends, or its sides, than this share of it. */
const END_MARGIN = 0.14;
/** In degrees. A longer turn would take minutes. */
const MAX_TURN = 45;

/** `size` is the widths across a 16:9 picture of the same area. At a `lowness` of 1, the horizon is at the picture's top. */
export function poseAt({ world }: Landscape, at: Point, size: number, lowness: number, heading: number): Pose {
  const { x, y } = fractionsOf(world.bounds, at);
  const { focalLength } = new Camera(overview(world.bounds, 1), world.bounds, 1);
  const horizonTilt = 90 - (180 / Math.PI) * Math.atan(world.bounds[3] / focalLength);
  const widths = Math.max(MIN_WIDTHS, size * Math.sqrt(((9 / 16) * world.bounds[2]) / world.bounds[3]));
  return { x: clamp(x, 0, 1), y: clamp(y, 0, 1), widths, tilt: Math.min(lowness * horizonTilt, MAX_TILT), heading };
}

export function isWellInside({ world }: Landscape, at: Point): boolean {
  const { x, y } = fractionsOf(world.bounds, at);
  return Math.min(x, y, 1 - x, 1 - y) > END_MARGIN;
}

/** Toward the nearer of upstream and downstream, and a little to one side. After a cut it faces the sun, in which water shines. */
function headingAlong({ landscape, from, random }: Scene, turnsFreely: boolean): number {
  const downstream = landscape.world.portrait ? 180 : 90;
  const turns = [downstream, downstream + 180].map((way) => shortestTurn(from.heading, way));
  const [turn] = turns.toSorted((a, b) => Math.abs(a) - Math.abs(b));
  const aside = random.between(-18, 18);
  if (turnsFreely) return downstream + (landscape.settings.look.sun > 12 ? 180 : 0) + aside;
  return from.heading + clamp(turn + aside, -MAX_TURN - 15, MAX_TURN + 15);
}

/** Of some places that are well inside the world, the one with the best score for how far off it is. */
function bestPlace({ landscape, from }: Scene, places: [at: Point, score: number][]): Point | undefined {
  const here = pointAt(landscape.world.bounds, from.x, from.y);
  const worth = ([at, score]: [Point, number]): number => score / (1 + distance(at, here) / 25);
  return places.filter(([at]) => isWellInside(landscape, at)).toSorted((a, b) => worth(b) - worth(a))[0]?.[0];
}

/** The clearest bend that is not about to be cut off. */
function findBend(scene: Scene): Point | undefined {
  const { channel, glow, width } = scene.landscape.river;
  const span = Math.round((4 * width) / channel.spacing);
  const places: [Point, number][] = [];
  for (let i = 6 * span; i < channel.count - 6 * span; i += 3) {
    const tightness = 1 - channel.distance(i - span, i + span) / (2 * span * channel.spacing);
    const isNearNeck = glow.subarray(i - 6 * span, i + 6 * span).some((value) => value > 0);
    places.push([channel.point(i), Math.min(tightness, 0.3) * (isNearNeck ? 0.2 : 1)]);
  }
  return bestPlace(scene, places);
}

/** Between the newest lake and the river, so that both are seen. */
function findLake(scene: Scene): Point | undefined {
  const { history, landscape } = scene;
  const lakes = history.linesBetween(landscape.tick - ticks(60)).filter(({ kind }) => kind === "lake");
  return bestPlace(
    scene,
    lakes.map((lake, i): [Point, number] => {
      const loop = pointsOfRecord(lake);
      const middle = loop[loop.length >> 1];
      return [pointBetween(middle, nearestOnRiver(landscape.river, middle), 0.5), 1 + i];
    }),
  );
}

function findTown(scene: Scene): Point | undefined {
  const { structures, river } = scene.landscape;
  const towns = structures.towns.all.filter(({ state }) => state === "standing");
  return bestPlace(
    scene,
    towns.map(({ at, people }) => [pointBetween(at, nearestOnRiver(river, at), 0.3), people]),
  );
}

/** The middle of the river's belt, so far down the valley. */
function onValley({ world, river }: Landscape, along: number): Point {
  const limit = (0.5 - END_MARGIN) * world.length;
  const axis = world.onAxis(clamp(along, -limit, limit));
  return pointBetween(axis, nearestOnRiver(river, axis), 0.6);
}

/** Any subject but a neck, which has to be foreseen. One that is not there gives way to a bend, or to the valley. */
export function frameSubject(subject: Exclude<Subject, "neck">, scene: Scene, isCut: boolean): Framing | undefined {
  const { landscape, from, random } = scene;
  const { world } = landscape;
  const axis = Number(world.portrait);
  const here = pointAt(world.bounds, from.x, from.y)[axis];
  const heading = headingAlong(scene, isCut);
  const way = Math.sign(new Camera({ ...from, heading }, world.bounds, 1).forward[axis]);
  const closeOn = (at: Point | undefined, size: number, lowness: number): Framing | undefined => {
    const side = from.tilt > 0 && !isCut ? from.heading + random.between(-25, 25) : heading;
    return (
      at && [poseAt(landscape, at, size, lowness, side), poseAt(landscape, at, 0.88 * size, lowness + 0.03, side + 10)]
    );
  };
  switch (subject) {
    case "bend":
      return (
        closeOn(findBend(scene), random.between(17, 22), random.between(0.72, 0.84)) ??
        frameSubject("valley", scene, isCut)
      );
    case "lake":
      return (
        closeOn(findLake(scene), random.between(28, 36), random.between(0.7, 0.95)) ??
        frameSubject("bend", scene, isCut)
      );
    case "town":
      return closeOn(findTown(scene), 16, 0.8) ?? frameSubject("lake", scene, isCut);
    case "along": {
      const start = isCut ? -0.25 * way * world.length : here;
      const size = random.between(32, 42);
      return [0, 22].map((ahead) =>
        poseAt(landscape, onValley(landscape, start + way * ahead), size, 1.05, heading),
      ) as Framing;
    }
    case "valley":
      return [0, 5].map((ahead) =>
        poseAt(landscape, onValley(landscape, way * (ahead - 0.3 * world.length)), 52, 1.03, heading),
      ) as Framing;
    case "flood": {
      // A flood's front crosses the valley in seconds, so the camera waits for it, and then comes lower.
      // It looks down enough to leave out the world's far end, where the water stops.
      const at = onValley(landscape, here);
      return [42, 36].map((size) =>
        poseAt(landscape, at, size, 0.86, from.tilt > 0 ? from.heading : heading),
      ) as Framing;
    }
    case "drift": {
      const at = onValley(landscape, random.between(-0.15, 0.15) * world.length);
      return [poseAt(landscape, at, random.between(62, 85), random.between(0, 0.55), random.between(-12, 12))];
    }
    case "whole":
      return undefined;
  }
}

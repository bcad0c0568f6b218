// How fast the show may move its own camera. A large picture that moves faster can make people sick.

import type { Pose } from "../geometry/camera.ts";
import { distance, type Rectangle } from "../geometry/geometry.ts";
import { poseOf, shortestTurn } from "../geometry/camera-move.ts";
import { pointAt } from "../geometry/world.ts";

/** At the fastest moment of a move, in each second: shares of the picture's longer side, and degrees. */
export const COMFORT = { pan: 0.06, zoom: 0.12, tilt: 4, turn: 3 };
const SAMPLES = 24;

/** How much of each kind of motion lies between two poses that are close together. */
export function motionBetween(one: Pose, next: Pose, world: Rectangle, riverWidth: number): typeof COMFORT {
  const travel = distance(pointAt(world, one.x, one.y), pointAt(world, next.x, next.y));
  const longSide = one.widths * riverWidth * Math.max(1, world[3] / world[2]);
  return {
    pan: travel / longSide,
    zoom: Math.abs(Math.log(next.widths / one.widths)),
    tilt: Math.abs(next.tilt - one.tilt),
    turn: Math.abs(shortestTurn(one.heading, next.heading)),
  };
}

export function posesAlong(from: Pose, to: Pose): Pose[] {
  return Array.from({ length: SAMPLES + 1 }, (_, age) => poseOf({ from, to, age, length: SAMPLES }));
}

/** The least time that a move may take. */
export function comfortableSeconds(from: Pose, to: Pose, world: Rectangle, riverWidth: number): number {
  const poses = posesAlong(from, to);
  const shares = poses.slice(1).flatMap((pose, i) => {
    const motion = motionBetween(poses[i], pose, world, riverWidth);
    return (Object.keys(COMFORT) as (keyof typeof COMFORT)[]).map((kind) => motion[kind] / COMFORT[kind]);
  });
  // The samples miss a little of the peak.
  return 1.1 * SAMPLES * Math.max(...shares);
}

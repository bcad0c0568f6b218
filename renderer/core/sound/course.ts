import type { RibbonPath } from "../models/ribbon.ts";
import type { Camera } from "../geometry/camera.ts";
import { norm } from "../geometry/geometry.ts";
import { type World } from "../geometry/world.ts";
import { STRIPS } from "./cues.ts";

export interface Bend {
  /** Where its middle is, as a fraction of the picture's width. */
  x: number;
  /** How far its middle is across the valley, from −1 to 1. Upward on a wide picture is positive. */
  offset: number;
  /** In world units. */
  length: number;
}

/** What the sound needs to know of the river's shape. */
export interface Course {
  /** The length in the world, over that of the valley. */
  sinuosity: number;
  /** The share of the length in view that is in each strip of the picture. */
  strips: number[];
  /** Upstream first. */
  bends: Bend[];
}

/** Only every so many points are looked at, which hides the smallest wiggles. */
const STRIDE = 4;
/** A stretch that turns one way by at least this many radians is a bend. */
const MIN_TURN = 0.7;

export function measureCourse({ x, y, count }: RibbonPath, world: World, camera: Camera): Course {
  const [along, across] = world.portrait ? [y, x] : [x, y];
  const placeOf = (i: number): number => camera.positionOf([x[i], y[i]]).x;
  const lengths = Array.from({ length: STRIPS }, () => 0);
  const bends: Bend[] = [];
  let length = 0;
  let stretch = { start: 0, turn: 0, length: 0 };
  for (let i = STRIDE; i < count - STRIDE; i += STRIDE) {
    if (Math.abs(along[i]) > world.length / 2) continue;
    const [inX, inY] = [x[i] - x[i - STRIDE], y[i] - y[i - STRIDE]];
    const [outX, outY] = [x[i + STRIDE] - x[i], y[i + STRIDE] - y[i]];
    const turn = Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
    if (turn * stretch.turn <= 0) {
      const middle = (stretch.start + i) >> 1;
      if (Math.abs(stretch.turn) >= MIN_TURN)
        bends.push({ x: placeOf(middle), offset: (-2 * across[middle]) / world.breadth, length: stretch.length });
      stretch = { start: i, turn: 0, length: 0 };
    }
    stretch.turn += turn;
    stretch.length += norm(inX, inY);
    length += norm(inX, inY);
    if (camera.shows([x[i], y[i]])) lengths[Math.min(Math.floor(placeOf(i) * STRIPS), STRIPS - 1)] += norm(inX, inY);
  }
  const total = lengths.reduce((sum, strip) => sum + strip);
  return {
    sinuosity: Math.max(1, length / world.length),
    strips: lengths.map((strip) => (total > 0 ? strip / total : 1 / STRIPS)),
    bends,
  };
}

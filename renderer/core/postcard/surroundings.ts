// A link holds only the lake, so the river and the older courses around it are invented. All lengths are in widths.
import {
  boundsOf,
  clamp,
  distance,
  type Point,
  pointBetween,
  type Rectangle,
  smoothstep,
} from "../geometry/geometry.ts";
import { Random } from "../basics/random.ts";
import { distanceToLine, headingBetween, lengthOf, moved, resampled, smoothed } from "../geometry/polyline.ts";

export interface Surroundings {
  /** The square to show. */
  bounds: Rectangle;
  /** The whole abandoned channel. */
  loop: Point[];
  /** The parts of the loop that still hold water. There are two if the river has cut across it. */
  pools: Point[][];
  river: Point[];
  /** Oldest first. */
  oldCourses: Point[][];
}

export const SPACING = 0.3;
/** A lake outside these lengths is scaled to fit them, which bounds the work that a link can ask for. */
const LAKE_LENGTHS = [8, 200] as const;
const MIN_MAP_SIZE = 19;
/** The land between the river and the lake's water, from centreline to centreline. */
const PLUG_LENGTH = 1.3;
const WANTED_CLEARANCE = 2.5;
const ARM_ATTEMPTS = 40;
const OLD_COURSES = 5;
const SCROLL_SPACING = 0.3;
const MAX_SMOOTHING_ROUNDS = 1000;

export function evenlySpaced(line: Point[]): Point[] {
  return resampled(line, Math.max(8, Math.round(lengthOf(line) / SPACING)));
}

/** A sine-generated curve, the usual model of a meander. `veer` turns its mean heading soon after the start. */
function meander(start: Point, heading: number, veer: number, length: number, random: Random): Point[] {
  const swing = random.between(1.1, 1.75) * (random.chance(0.5) ? 1 : -1);
  const wavelength = random.between(23, 36);
  const line = [start];
  for (let along = SPACING; along < length; along += SPACING) {
    const phase = (2 * Math.PI * along) / wavelength;
    const turn = veer * smoothstep(0, 6, along) + swing * (Math.sin(phase) + 0.1 * (Math.cos(3 * phase) - 1));
    line.push(moved(line.at(-1)!, heading + turn, SPACING));
  }
  return line;
}

/** A river that runs through both ends of the loop, and keeps clear of the rest of it. */
function riverPast(loop: Point[], heading: number, reach: number, random: Random): Point[] {
  const [inlet, outlet] = [loop[0], loop.at(-1)!];
  const signedArea = loop.reduce((sum, [x, y], i) => sum + loop.at(i - 1)![0] * y - x * loop.at(i - 1)![1], 0);
  const side = Math.sign(signedArea);
  const away = heading + (side * Math.PI) / 2;
  const arm = (end: Point, outward: number, veerSign: number): Point[] => {
    let best = { line: [end], clearance: -1 };
    for (let attempt = 0; attempt < ARM_ATTEMPTS && best.clearance < WANTED_CLEARANCE; attempt++) {
      // The first attempts run along the valley. Later ones turn more and more away from the lake.
      const veer = (veerSign * attempt) / ARM_ATTEMPTS;
      const line = meander(moved(end, away, 0.3), outward, veer, reach, random);
      const pastTheEnd = line.slice(Math.ceil(WANTED_CLEARANCE / SPACING));
      const clearance = Math.min(...pastTheEnd.map((point) => distanceToLine(point, loop)));
      if (clearance > best.clearance) best = { line, clearance };
    }
    return best.line;
  };
  const middle = moved(pointBetween(inlet, outlet, 0.5), away, 0.3 + 0.07 * distance(inlet, outlet));
  const line = [...arm(inlet, heading + Math.PI, -side).toReversed(), middle, ...arm(outlet, heading, side)];
  return smoothed(evenlySpaced(line), 8);
}

function poolsOf(loop: Point[], river: Point[]): Point[][] {
  const runs: Point[][] = [[]];
  for (const point of loop)
    if (distanceToLine(point, river) > PLUG_LENGTH) runs.at(-1)!.push(point);
    else runs.push([]);
  const pools = runs.filter((run) => lengthOf(run) > PLUG_LENGTH);
  // A shallow loop may lie beside the river all the way.
  return pools.length > 0 ? pools : [loop];
}

/** The same lake always gets the same surroundings. */
export function surroundingsOf(lake: Point[]): Surroundings {
  const length = lengthOf(lake);
  const random = new Random(length.toFixed(2), "postcard");
  const scaled = lake.map((point) => pointBetween(lake[0], point, clamp(length, ...LAKE_LENGTHS) / length));
  const loop = smoothed(evenlySpaced(scaled), 1);
  const [left, top, right, bottom] = boundsOf(loop);
  const size = Math.max(MIN_MAP_SIZE, 1.25 * Math.max(right - left, bottom - top) + 7);
  const centre = pointBetween([left, top], [right, bottom], 0.5);
  const [x, y] = pointBetween(centre, pointBetween(loop[0], loop.at(-1)!, 0.5), 0.15);
  // The two ends of a neck almost touch, so its heading is measured a little way into the loop.
  const heading = headingBetween(loop[2], loop.at(-3)!);
  const river = riverPast(loop, heading, 3 * size, random);
  const oldCourses = Array.from({ length: OLD_COURSES }, (_, i) => {
    const across = size * (((2 * i) % OLD_COURSES) / (OLD_COURSES - 1) - 0.5) * 0.9;
    const start = moved(moved([x, y], heading + Math.PI / 2, across), heading, -size * random.between(0.8, 1.2));
    return meander(start, heading + random.between(-0.1, 0.2), 0, 6 * size, random);
  });
  return {
    bounds: [x - size / 2, y - size / 2, x + size / 2, y + size / 2],
    loop,
    pools: poolsOf(loop, river),
    river,
    oldCourses,
  };
}

/**
 * Up to `count` places where a channel lay before, latest first and evenly spaced. Bends grow with time, so smoothing
 * undoes their growth.
 */
export function earlierPositions(channel: Point[], count: number): Point[][] {
  const positions: Point[][] = [];
  let line = channel;
  for (let round = 0; round < MAX_SMOOTHING_ROUNDS && positions.length < count; round++) {
    line = smoothed(line, 4);
    const latest = positions.at(-1) ?? channel;
    if (line.some((point, i) => distance(point, latest[i]) > SCROLL_SPACING)) positions.push(line);
  }
  return positions;
}

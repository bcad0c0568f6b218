// The river beyond the ends of the world, and its lakes. They are invented and do not move, and are only for the distance.

import { buildRibbon, HALF_WIDTH_OFFSET, RIBBON_STRIDE, ribbonPath } from "../models/ribbon.ts";
import { norm, type Point, type Rectangle, smoothstep } from "../geometry/geometry.ts";
import { Random } from "../basics/random.ts";
import { LruMap } from "../basics/lru-map.ts";
import type { Snapshot } from "./snapshot.ts";
import { valueNoise } from "../geometry/noise.ts";

/** In world units: how far along the valley each stretch runs, and the distance between its points. */
const LENGTH = 900;
const STEP = 0.7;
/** In world units. It takes the heading of the real end over the first, and returns to the valley's axis over the second. */
const TURN_LENGTH = 2.5;
const RETURN_LENGTH = 120;
const LAKES_EACH_WAY = 70;
const LAKES_WITHIN = 480;

/** A sine-generated curve (Langbein and Leopold, 1966), whose bends vary in length and depth. It starts along x. */
function meanders(layer: number): Point[] {
  const points: Point[] = [[0, 0]];
  for (let arc = 0, phase = 0; points.at(-1)![0] < LENGTH; arc += STEP) {
    const [x, y] = points.at(-1)!;
    const depth = 0.75 + 1.45 * valueNoise(arc / 17, 0, layer);
    const wander = 1.5 * (valueNoise(arc / 45, 1, layer) - 0.5) - y / 45;
    const heading = smoothstep(0, 10, arc) * (depth * (Math.sin(phase) + 0.1 * Math.cos(3 * phase)) + wander);
    phase += (2 * Math.PI * STEP) / (17 + 24 * valueNoise(arc / 23, 2, layer));
    points.push([x + STEP * Math.cos(heading), y + STEP * Math.sin(heading)]);
  }
  return points;
}

let curves: Point[][] | undefined;

/** The stretch that leaves one end of a ribbon. `way` is -1 upstream and 1 downstream. */
function beyond(river: Float32Array, way: number, along: number, reach: number): Float32Array {
  curves ??= [meanders(81), meanders(82)];
  // A river's last points narrow to nothing, so they are covered over.
  const at = way < 0 ? 4 * RIBBON_STRIDE : river.length - 5 * RIBBON_STRIDE;
  const across = 1 - along;
  const step = [0, 1].map((axis) => river[at + way * RIBBON_STRIDE + axis] - river[at + axis]);
  const [outward, sideways] = [way * step[along], step[across]].map((part) => part / norm(step[0], step[1]));
  const curve = curves[Number(way > 0)];
  const count = 2 + curve.findLastIndex(([x]) => x < reach - way * river[at + along]);
  const points = curve.slice(0, count).map(([x, y], i) => {
    const turning = i * STEP * Math.exp((-i * STEP) / TURN_LENGTH);
    const point: Point = [0, 0];
    point[along] = river[at + along] + way * (x + turning * (outward - 1));
    point[across] = river[at + across] * Math.exp(-x / RETURN_LENGTH) + y + turning * sideways;
    return point;
  });
  const width = 2 * river[at + HALF_WIDTH_OFFSET];
  return buildRibbon(ribbonPath(way < 0 ? points.toReversed() : points), { width, swell: 0, taper: 0 });
}

/** The ribbons of those stretches that reach into a rectangle of the world. */
export function farRiversIn(area: Rectangle, { river, world }: Pick<Snapshot, "river" | "world">): Float32Array[] {
  const along = Number(world[3] > world[2]);
  if (river.length < 10 * RIBBON_STRIDE) return [];
  const reaches = [-area[along], area[2 + along]];
  return [-1, 1].flatMap((way, end) =>
    reaches[end] > world[2 + along] + 1e-6 ? [beyond(river, way, along, reaches[end] + 3)] : [],
  );
}

/** An open loop, as a cutoff leaves. */
function loop([x, y]: Point, random: Random): Point[] {
  const [length, sweep, lean, facing] = [
    random.between(10, 34),
    random.between(1.5, 2.25),
    random.between(-0.3, 0.3),
    random.between(0, 7),
  ];
  const count = Math.ceil(length / STEP);
  const points: Point[] = [[x, y]];
  for (let i = 0; i < count; i++) {
    const phase = (Math.PI * i) / count;
    const heading = facing + sweep * Math.cos(phase) + lean * Math.sin(3 * phase);
    points.push([points[i][0] + STEP * Math.cos(heading), points[i][1] + STEP * Math.sin(heading)]);
  }
  return points;
}

const lakesByWorld = new LruMap<string, Float32Array[]>(2);

/** Ribbons, all well outside the world. */
export function farLakes(world: Rectangle): Float32Array[] {
  const key = String(world);
  if (!lakesByWorld.has(key)) {
    const along = Number(world[3] > world[2]);
    const random = new Random("far", "lakes");
    const lakes = Array.from({ length: 2 * LAKES_EACH_WAY }, (_, i) => {
      const place: Point = [0, 0];
      place[along] = (i % 2 ? 1 : -1) * (world[2 + along] + 20 + LAKES_WITHIN * (i / (2 * LAKES_EACH_WAY)) ** 1.5);
      place[1 - along] = random.between(-13, 13) + random.between(-13, 13);
      return buildRibbon(ribbonPath(loop(place, random)), { width: 1, swell: 0.3, taper: 0 });
    });
    lakesByWorld.set(key, lakes);
  }
  return lakesByWorld.get(key)!;
}

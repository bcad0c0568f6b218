import type { Channel } from "./channel.ts";
import type { Neck } from "./cutoffs.ts";
import { norm, type Point } from "./geometry.ts";
import type { Random } from "./random.ts";
import type { Rock } from "./rocks.ts";
import type { Tuning } from "./tuning.ts";

/** Steps from the first trickle until the chute takes the whole river. */
const CHUTE_LIFE = 100;
/** Places tried for a chute in each step at a flood's crest, for each width of river. */
const TRIES = 0.0009;
/** Flood water takes a short cut only where the way round is this many times longer. */
const LEAST_GAIN = 2;
/** In widths. */
const SHORTEST_LOOP = 9;
const LONGEST_LOOP = 70;
/** The cosine of the sharpest turn out of the channel that the water will make. */
const SHARPEST_TURN = 0.3;

/** A short cut that a flood is opening across the inside of a bend. */
export interface Chute {
  from: Point;
  to: Point;
  /** In steps. */
  age: number;
}

/** Where a chute leaves and joins the river, and its path between. */
export interface Course {
  neck: Neck;
  path: Point[];
}

export class Chutes {
  /** Oldest first. */
  all: Chute[] = [];

  constructor(
    private readonly tuning: Tuning,
    private readonly random: Random,
  ) {}

  /** Opens chutes while the water is high. Returns the course of one that is now deep enough to take the river. */
  step(channel: Channel, rocks: readonly Rock[]): Course | undefined {
    const { flood, width, chuteLength } = this.tuning;
    if (flood > 0 && this.random.chance((flood * TRIES * channel.count * channel.spacing) / width)) {
      const chute = seekChute(channel, width, chuteLength, this.random);
      if (chute && this.#hasRoom(chute, rocks)) this.all.push(chute);
    }
    for (const chute of this.all) chute.age++;
    return this.all[0]?.age >= CHUTE_LIFE ? courseOf(channel, this.all.shift()!) : undefined;
  }

  paths(channel: Channel): { points: Point[]; opened: number }[] {
    return this.all.flatMap((chute) => {
      const points = courseOf(channel, chute)?.path;
      return points ? { points, opened: chute.age / CHUTE_LIFE } : [];
    });
  }

  #hasRoom(chute: Chute, rocks: readonly Rock[]): boolean {
    const { width, chuteLength } = this.tuning;
    const clearOf = (at: Point, radius: number): boolean =>
      [chute.from, chute.to].every(([x, y]) => norm(x - at[0], y - at[1]) > radius + chuteLength / 2);
    return this.all.every(({ from }) => clearOf(from, width)) && rocks.every(({ at, radius }) => clearOf(at, radius));
  }
}

function headingAt(channel: Channel, i: number): Point {
  const [leftX, leftY] = channel.normal(i);
  return [-leftY, leftX];
}

/** Tries one place at random. The steeper the short cut from it, the likelier the water is to take it. */
function seekChute(channel: Channel, width: number, reach: number, random: Random): Chute | undefined {
  const { x, y, count, spacing } = channel;
  const margin = Math.ceil((SHORTEST_LOOP * width) / spacing);
  const start = Math.floor(random.between(margin, count - 2 * margin));
  const [luck, heading] = [random.between(0, 1), headingAt(channel, start)];
  let [end, best] = [0, LEAST_GAIN];
  for (let j = start + margin; j < Math.min(start + (LONGEST_LOOP * width) / spacing, count - margin); j++) {
    const gap = channel.distance(start, j);
    const gain = ((j - start) * spacing) / gap;
    if (gap > reach || gain <= best) continue;
    const along = ([dx, dy]: Point): number => (dx * (x[j] - x[start]) + dy * (y[j] - y[start])) / gap;
    if (along(heading) >= SHARPEST_TURN && along(headingAt(channel, j)) >= -SHARPEST_TURN) [end, best] = [j, gain];
  }
  return start >= margin && luck < 1 - LEAST_GAIN / best
    ? { from: [x[start], y[start]], to: [x[end], y[end]], age: 0 }
    : undefined;
}

/** Nothing if its bend has gone. */
function courseOf(channel: Channel, { from, to }: Chute): Course | undefined {
  const { x, y, spacing } = channel;
  const [i, j] = [channel.closestTo(...from), channel.closestTo(...to)];
  const gap = channel.distance(i, j);
  const strayed = norm(x[i] - from[0], y[i] - from[1]) + norm(x[j] - to[0], y[j] - to[1]);
  if ((j - i) * spacing <= 1.5 * gap || strayed > gap / 2) return undefined;
  // A cubic that leaves and arrives along the river's own heading.
  const [leaving, arriving] = [headingAt(channel, i), headingAt(channel, j)];
  const segments = Math.ceil(gap / spacing) + 1;
  const path = Array.from({ length: segments + 1 }, (_, k): Point => {
    const t = k / segments;
    const [across, early, late] = [t * t * (3 - 2 * t), gap * t * (1 - t) ** 2, gap * t * t * (1 - t)];
    return [
      x[i] + across * (x[j] - x[i]) + early * leaving[0] - late * arriving[0],
      y[i] + across * (y[j] - y[i]) + early * leaving[1] - late * arriving[1],
    ];
  });
  return { neck: [i, j], path };
}

import type { Channel } from "./channel.ts";
import type { NeckIndices } from "./cutoffs.ts";
import { distance, norm, type Point } from "../geometry/geometry.ts";
import type { Random } from "../basics/random.ts";
import { isClearOfRocks, type Rock } from "./rocks.ts";
import type { Tuning } from "./parameters.ts";

/** Steps from the first trickle until the chute takes the whole river. */
const STEPS_TO_OPEN = 100;
/** How many places are tried for a chute in one step at a flood's crest, for each width of river length. */
const TRIES_PER_WIDTH = 0.0009;
/** Flood water takes a short cut only where the way round is this many times longer. */
const MIN_SHORTENING = 2;
/** A chute that has begun to open needs less. */
export const MIN_OPEN_SHORTENING = 1.5;
/** The shortest and longest loops that a chute can cut off, in widths. */
const SHORTEST_LOOP = 9;
const LONGEST_LOOP = 70;
/** The cosine of the sharpest turn out of the channel that the water will make. */
const SHARPEST_TURN = 0.3;

/** In widths. No chute begins this near to a finger. */
const HELD_WITHIN = 14;

/** A short cut that a flood is opening across the inside of a bend. */
export interface Chute {
  from: Point;
  to: Point;
  /** In steps. */
  age: number;
}

/** Where a chute leaves and joins the river, and its path between. */
export interface ChuteRoute {
  neck: NeckIndices;
  path: Point[];
}

export class Chutes {
  /** Oldest first. */
  all: Chute[] = [];

  constructor(
    private readonly tuning: Tuning,
    private readonly random: Random,
  ) {}

  /**
   * Opens chutes during a flood. Returns the route of a chute that is now fully open, if there is one. A chute across
   * a bend that is held waits until it is let go.
   */
  step(channel: Channel, rocks: readonly Rock[], heldAt: readonly Point[]): ChuteRoute | undefined {
    const { flood, width, chuteLength, land } = this.tuning;
    if (flood > 0 && this.random.chance((flood * TRIES_PER_WIDTH * channel.count * channel.spacing) / width)) {
      const chute = findChute(channel, width, chuteLength, this.random);
      const isOpened = (found: Chute): boolean => land?.opensChute(routeOf(channel, found)?.path ?? []) ?? true;
      // A held bend stays as it is, just as a rock does.
      const held = heldAt.map((at) => ({ at, radius: HELD_WITHIN * width }));
      if (chute && this.#hasRoom(chute, [...rocks, ...held]) && isOpened(chute)) this.all.push(chute);
    }
    for (const chute of this.all) chute.age = Math.min(chute.age + this.tuning.chutePace, STEPS_TO_OPEN);
    const isHeld = ({ from, to }: Chute): boolean =>
      heldAt
        .map((at) => channel.closestTo(...at))
        .some((i) => channel.closestTo(...from) < i && i < channel.closestTo(...to));
    const open = this.all.findIndex((chute) => chute.age === STEPS_TO_OPEN && !isHeld(chute));
    if (open < 0) return undefined;
    const route = routeOf(channel, this.all.splice(open, 1)[0]);
    return route && isClearOfRocks(route.path, rocks, width) ? route : undefined;
  }

  paths(channel: Channel): { points: Point[]; opened: number }[] {
    return this.all.flatMap((chute) => {
      const points = routeOf(channel, chute)?.path;
      return points ? { points, opened: chute.age / STEPS_TO_OPEN } : [];
    });
  }

  #hasRoom(chute: Chute, rocks: readonly Rock[]): boolean {
    const { width, chuteLength } = this.tuning;
    const isClearOf = (at: Point, radius: number): boolean =>
      [chute.from, chute.to].every(([x, y]) => norm(x - at[0], y - at[1]) > radius + chuteLength / 2);
    return (
      this.all.every(({ from }) => isClearOf(from, width)) && rocks.every(({ at, radius }) => isClearOf(at, radius))
    );
  }
}

function headingAt(channel: Channel, i: number): Point {
  const [leftX, leftY] = channel.normal(i);
  return [-leftY, leftX];
}

/** Tries one random starting point. The more a chute from it would shorten the river, the likelier it is to open. */
function findChute(channel: Channel, width: number, maxLength: number, random: Random): Chute | undefined {
  const { x, y, count, spacing } = channel;
  const margin = Math.ceil((SHORTEST_LOOP * width) / spacing);
  const start = Math.floor(random.between(margin, count - 2 * margin));
  const roll = random.between(0, 1);
  const heading = headingAt(channel, start);
  let end = 0;
  let best = MIN_SHORTENING;
  for (let j = start + margin; j < Math.min(start + (LONGEST_LOOP * width) / spacing, count - margin); j++) {
    const gap = channel.distance(start, j);
    const shortening = ((j - start) * spacing) / gap;
    if (gap > maxLength || shortening <= best) continue;
    const along = ([dx, dy]: Point): number => (dx * (x[j] - x[start]) + dy * (y[j] - y[start])) / gap;
    if (along(heading) >= SHARPEST_TURN && along(headingAt(channel, j)) >= -SHARPEST_TURN)
      [end, best] = [j, shortening];
  }
  return start >= margin && roll < 1 - MIN_SHORTENING / best
    ? { from: [x[start], y[start]], to: [x[end], y[end]], age: 0 }
    : undefined;
}

/** Returns undefined if the chute's bend has been cut off, or has moved away. */
function routeOf(channel: Channel, { from, to }: Chute): ChuteRoute | undefined {
  const i = channel.closestTo(...from);
  const j = channel.closestTo(...to);
  const gap = channel.distance(i, j);
  const endsMoved = distance(channel.point(i), from) + distance(channel.point(j), to);
  if ((j - i) * channel.spacing <= MIN_OPEN_SHORTENING * gap || endsMoved > gap / 2) return undefined;
  return routeAcross(channel, [i, j]);
}

/** A cubic that leaves and arrives along the river's own heading. */
export function routeAcross(channel: Channel, [i, j]: NeckIndices): ChuteRoute {
  const { x, y, spacing } = channel;
  const gap = channel.distance(i, j);
  const leaving = headingAt(channel, i);
  const arriving = headingAt(channel, j);
  const segments = Math.ceil(gap / spacing) + 1;
  const path = Array.from({ length: segments + 1 }, (_, k): Point => {
    const t = k / segments;
    const across = t * t * (3 - 2 * t);
    const early = gap * t * (1 - t) ** 2;
    const late = gap * t * t * (1 - t);
    return [
      x[i] + across * (x[j] - x[i]) + early * leaving[0] - late * arriving[0],
      y[i] + across * (y[j] - y[i]) + early * leaving[1] - late * arriving[1],
    ];
  });
  return { neck: [i, j], path };
}

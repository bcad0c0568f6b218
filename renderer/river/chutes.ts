import type { Channel } from "./channel.ts";
import type { Neck } from "./cutoffs.ts";
import { norm, type Point } from "./geometry.ts";
import type { Random } from "./random.ts";

/** Steps from the first trickle until the chute takes the whole river. */
export const CHUTE_LIFE = 100;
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

function headingAt(channel: Channel, i: number): Point {
  const [leftX, leftY] = channel.normal(i);
  return [-leftY, leftX];
}

/** Tries one place at random. The steeper the short cut from it, the likelier the water is to take it. */
export function seekChute(channel: Channel, width: number, reach: number, random: Random): Chute | undefined {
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

/** Where a chute leaves and joins the river now, and its path between. Nothing if its bend has gone. */
export function courseOf(channel: Channel, { from, to }: Chute): { neck: Neck; path: Point[] } | undefined {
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

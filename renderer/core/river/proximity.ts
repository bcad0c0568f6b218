import { type Channel, ScratchArray } from "./channel.ts";
import { norm, type Point } from "../geometry/geometry.ts";
import { SpatialHash } from "../geometry/spatial-hash.ts";

/**
 * Segments are hashed in groups of this many. Most of a river is far from the rest, and one distance rules out a whole
 * group.
 */
export const GROUP_SIZE = 8;
const HALF_GROUP = GROUP_SIZE / 2;
/** The cosine of the sharpest turn, from one segment to the next, that counts as gentle. */
const GENTLE_TURN_COSINE = 0.75;
/** Gentle turns cannot close a loop in under this many segments, even after moving as far as a search allows. */
const SHORTEST_LOOP = 4;

/** Takes the first points of two groups, and whether they may be within the touching range. */
export type PairVisitor = (upstream: number, downstream: number, mayTouch: boolean) => void;

export interface Ranges {
  /** How near two points must come, if they are at least `minSeparation` points apart along the river. */
  neck: number;
  minSeparation: number;
  /** How near any two must come. It is no more than `neck`. */
  touching: number;
}

/** Finds the places where a channel comes near itself, in time linear in its length. */
export class Proximity {
  readonly #hash = new SpatialHash();
  readonly #longest = new ScratchArray();
  readonly #gentle = new ScratchArray();

  /** Calls `visit` for every two groups that may come within `ranges` of each other. */
  scan(channel: Channel, ranges: Ranges, visit: PairVisitor): void {
    const groups = Math.ceil((channel.count - 1) / GROUP_SIZE);
    const longest = this.#longest.take(groups);
    const gentle = this.#gentle.take(groups);
    this.#hash.reset(groups, GROUP_SIZE * measureGroups(channel, groups, longest, gentle) + ranges.neck);
    visitCurls(channel, groups, longest, gentle, visit);
    this.#visitNearGroups(channel, groups, ranges, visit);
  }

  #visitNearGroups(channel: Channel, groups: number, ranges: Ranges, visit: PairVisitor): void {
    const { x, y, count } = channel;
    const { neck, minSeparation, touching } = ranges;
    const longest = this.#longest.take(groups);
    const hash = this.#hash;
    // This many groups just upstream are too close along the river to form a neck, so they are kept out of the hash.
    const tooClose = Math.max(1, Math.ceil(minSeparation / GROUP_SIZE) - 2);
    for (let group = 0; group < groups; group++) {
      const start = group * GROUP_SIZE;
      const segment = longest[group];
      const middle = Math.min(start + HALF_GROUP, count - 1);
      const middleX = x[middle];
      const middleY = y[middle];
      const { found } = hash;
      const fromHash = hash.near(middleX, middleY);
      let candidates = fromHash;
      for (let other = Math.max(0, group - tooClose); other < group - 1; other++) found[candidates++] = other;
      for (let k = 0; k < candidates; k++) {
        const other = found[k];
        const dx = x[other * GROUP_SIZE + HALF_GROUP] - middleX;
        const dy = y[other * GROUP_SIZE + HALF_GROUP] - middleY;
        const squared = dx * dx + dy * dy;
        const radii = HALF_GROUP * (segment + longest[other]);
        const canBeNeck = k < fromHash;
        if (squared < (radii + (canBeNeck ? neck : touching)) ** 2)
          visitIfInRange(channel, other * GROUP_SIZE, start, ranges, canBeNeck, visit);
      }
      const hashed = group - tooClose;
      if (hashed >= 0) hash.add(hashed, x[hashed * GROUP_SIZE + HALF_GROUP], y[hashed * GROUP_SIZE + HALF_GROUP]);
    }
  }
}

/** Visits each group with itself and its neighbour, unless they turn too gently to hold a loop. */
function visitCurls(
  channel: Channel,
  groups: number,
  longest: Float64Array,
  gentle: Float64Array,
  visit: PairVisitor,
): void {
  for (let group = 0; group < groups; group++) {
    const start = group * GROUP_SIZE;
    const end = Math.min(start + GROUP_SIZE, channel.count - 1);
    const before = Math.max(group - 1, 0);
    const minStraightSpan = (end - before * GROUP_SIZE - SHORTEST_LOOP) * Math.max(longest[group], longest[before]);
    if (gentle[group] && gentle[before] && channel.distance(before * GROUP_SIZE, end) > minStraightSpan) continue;
    if (group > 0) visit(before * GROUP_SIZE, start, true);
    visit(start, start, true);
  }
}

/**
 * Measures the gap between two groups along the line that joins their middles. No two of their points are nearer than
 * that, and it is much cheaper than trying every pair.
 */
function visitIfInRange(
  { x, y, count }: Channel,
  upstream: number,
  downstream: number,
  { neck, touching }: Ranges,
  canBeNeck: boolean,
  visit: PairVisitor,
): void {
  const middle = Math.min(downstream + HALF_GROUP, count - 1);
  const axisX = x[middle] - x[upstream + HALF_GROUP];
  const axisY = y[middle] - y[upstream + HALF_GROUP];
  let ahead = -Infinity;
  let behind = Infinity;
  for (let k = 0; k <= GROUP_SIZE; k++) {
    const j = Math.min(downstream + k, count - 1);
    ahead = Math.max(ahead, x[upstream + k] * axisX + y[upstream + k] * axisY);
    behind = Math.min(behind, x[j] * axisX + y[j] * axisY);
  }
  const gap = (behind - ahead) / norm(axisX, axisY) || 0;
  if (gap < (canBeNeck ? neck : touching)) visit(upstream, downstream, gap < touching);
}

/** Calls `visit` for every two groups that are both within `radius` of a place. The channel must be evenly spaced. */
export function scanAround({ x, y, count, spacing }: Channel, at: Point, radius: number, visit: PairVisitor): void {
  const range = (radius + GROUP_SIZE * spacing) ** 2;
  const near: number[] = [];
  for (let start = 0; start < count - 1; start += GROUP_SIZE) {
    if ((x[start] - at[0]) ** 2 + (y[start] - at[1]) ** 2 > range) continue;
    near.push(start);
    for (const other of near) visit(other, start, true);
  }
}

/**
 * Writes an upper bound on each group's longest segment, and whether the group turns only gently. Returns the largest
 * bound.
 */
function measureGroups({ x, y, count }: Channel, groups: number, longest: Float64Array, gentle: Float64Array): number {
  let overall = 0;
  let lastX = x[1] - x[0];
  let lastY = y[1] - y[0];
  for (let group = 0; group < groups; group++) {
    // Squares are summed in place of a maximum, whose branch would be mispredicted half the time.
    let sum = 0;
    let sumOfSquares = 0;
    let bending = 0;
    const start = group * GROUP_SIZE;
    const end = Math.min(start + GROUP_SIZE, count - 1);
    for (let i = start; i < end; i++) {
      const dx = x[i + 1] - x[i];
      const dy = y[i + 1] - y[i];
      const squared = dx * dx + dy * dy;
      sum += squared;
      sumOfSquares += squared * squared;
      bending += (dx - lastX) * (dx - lastX) + (dy - lastY) * (dy - lastY);
      lastX = dx;
      lastY = dy;
    }
    const mean = sum / (end - start);
    longest[group] = Math.sqrt(mean + Math.sqrt(Math.max(0, sumOfSquares - sum * mean)));
    gentle[group] = bending < 2 * (1 - GENTLE_TURN_COSINE) * mean ? 1 : 0;
    if (longest[group] > overall) overall = longest[group];
  }
  return overall;
}

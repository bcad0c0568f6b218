import { type Channel, ScratchArray } from "./channel.ts";
import { norm, type Point } from "./geometry.ts";
import { SpatialHash } from "./spatial-hash.ts";

/**
 * Segments are hashed in groups of this many. Most of a river is far from the rest, and one distance rules out a whole
 * group.
 */
export const GROUP_SIZE = 8;
/** The cosine of the sharpest turn, from one segment to the next, that counts as gentle. */
const GENTLE_TURN_COSINE = 0.75;
/** Gentle turns cannot close a loop in under this many segments, even after moving as far as a search allows. */
const SHORTEST_LOOP = 4;

/** Takes the first points of two groups, the least that they can be apart, and the radius of the downstream group. */
export type PairVisitor = (upstream: number, downstream: number, least: number, radius: number) => void;

/** Finds the places where a channel comes near itself, in time linear in its length. */
export class Proximity {
  readonly #hash = new SpatialHash();
  readonly #longest = new ScratchArray();
  readonly #gentle = new ScratchArray();

  /**
   * Calls `visit` for every two groups that may come within `range` of each other. A group is paired with itself or
   * its neighbour only where they bend enough to hold a loop.
   */
  scan(channel: Channel, range: number, visit: PairVisitor): void {
    const { x, y, count } = channel;
    const last = count - 1;
    const groups = Math.ceil(last / GROUP_SIZE);
    const longest = this.#longest.take(groups);
    const gentle = this.#gentle.take(groups);
    const hash = this.#hash;
    hash.reset(groups, GROUP_SIZE * measureGroups(channel, groups, longest, gentle) + range);
    for (let group = 0; group < groups; group++) {
      const start = group * GROUP_SIZE;
      const end = Math.min(start + GROUP_SIZE, last);
      const before = Math.max(group - 1, 0);
      const minStraightSpan = (end - before * GROUP_SIZE - SHORTEST_LOOP) * Math.max(longest[group], longest[before]);
      if (!(gentle[group] && gentle[before] && channel.distance(before * GROUP_SIZE, end) > minStraightSpan)) {
        if (group > 0) visit(before * GROUP_SIZE, start, 0, Infinity);
        visit(start, start, 0, Infinity);
      }

      const middle = Math.min(start + GROUP_SIZE / 2, last);
      for (let k = hash.near(x[middle], y[middle]) - 1; k >= 0; k--) {
        const other = hash.found[k];
        const dx = x[other * GROUP_SIZE + GROUP_SIZE / 2] - x[middle];
        const dy = y[other * GROUP_SIZE + GROUP_SIZE / 2] - y[middle];
        const radii = (GROUP_SIZE / 2) * (longest[group] + longest[other]);
        if (dx * dx + dy * dy >= (radii + range) * (radii + range)) continue;
        visit(other * GROUP_SIZE, start, norm(dx, dy) - radii, (GROUP_SIZE / 2) * longest[group]);
      }
      // Added one group late, so that no group finds its own neighbour.
      if (group > 0) hash.add(before, x[start - GROUP_SIZE / 2], y[start - GROUP_SIZE / 2]);
    }
  }
}

/** Calls `visit` for every two groups that are both within `radius` of a place. The channel must be evenly spaced. */
export function scanAround({ x, y, count, spacing }: Channel, at: Point, radius: number, visit: PairVisitor): void {
  const range = (radius + GROUP_SIZE * spacing) ** 2;
  const near: number[] = [];
  for (let start = 0; start < count - 1; start += GROUP_SIZE) {
    if ((x[start] - at[0]) ** 2 + (y[start] - at[1]) ** 2 > range) continue;
    near.push(start);
    for (const other of near) visit(other, start, 0, Infinity);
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

import { type Channel, Scratch } from "./channel.ts";
import { norm, type Point } from "./geometry.ts";
import { SpatialHash } from "./spatial-hash.ts";

/** Segments are hashed in runs: most of a river is far from the rest, and one distance settles that for a whole run. */
export const RUN = 8;
/** The cosine of the sharpest turn, from one segment to the next, that counts as gentle. */
const GENTLE = 0.75;
/** Gentle turns cannot close a loop in under this many segments, even after moving as far as a search allows. */
const SHORTEST_LOOP = 4;

/** `least` is the least that the runs can be apart, and `radius` the most that the downstream one reaches from its middle. */
export type Visit = (upstream: number, downstream: number, least: number, radius: number) => void;

/** Finds the places where a channel comes near itself, in time linear in its length. */
export class Proximity {
  readonly #hash = new SpatialHash();
  readonly #longest = new Scratch();
  readonly #gentle = new Scratch();

  /**
   * Calls `visit` with the first points of every two runs that may come within `reach` of each other, upstream
   * run first. A run is paired with itself or the next only where the two might hold a loop.
   */
  scan(channel: Channel, reach: number, visit: Visit): void {
    const { x, y, count } = channel;
    const last = count - 1;
    const runs = Math.ceil(last / RUN);
    const longest = this.#longest.take(runs);
    const gentle = this.#gentle.take(runs);
    const hash = this.#hash;
    hash.reset(runs, RUN * measureRuns(channel, runs, longest, gentle) + reach);
    for (let run = 0; run < runs; run++) {
      const start = run * RUN;
      const end = Math.min(start + RUN, last);
      const before = Math.max(run - 1, 0);
      const taut = (end - before * RUN - SHORTEST_LOOP) * Math.max(longest[run], longest[before]);
      if (!(gentle[run] && gentle[before] && channel.distance(before * RUN, end) > taut)) {
        if (run > 0) visit(before * RUN, start, 0, Infinity);
        visit(start, start, 0, Infinity);
      }

      const middle = Math.min(start + RUN / 2, last);
      for (let k = hash.near(x[middle], y[middle]) - 1; k >= 0; k--) {
        const other = hash.found[k];
        const dx = x[other * RUN + RUN / 2] - x[middle];
        const dy = y[other * RUN + RUN / 2] - y[middle];
        const radii = (RUN / 2) * (longest[run] + longest[other]);
        if (dx * dx + dy * dy >= (radii + reach) * (radii + reach)) continue;
        visit(other * RUN, start, norm(dx, dy) - radii, (RUN / 2) * longest[run]);
      }
      // One run late, so that no run finds its own neighbour.
      if (run > 0) hash.add(before, x[start - RUN / 2], y[start - RUN / 2]);
    }
  }
}

/** Calls `visit` for every two runs of an evenly spaced channel that come within `radius` of a place. */
export function scanAround({ x, y, count, spacing }: Channel, at: Point, radius: number, visit: Visit): void {
  const reach = (radius + RUN * spacing) ** 2;
  const near: number[] = [];
  for (let start = 0; start < count - 1; start += RUN) {
    if ((x[start] - at[0]) ** 2 + (y[start] - at[1]) ** 2 > reach) continue;
    near.push(start);
    for (const other of near) visit(other, start, 0, Infinity);
  }
}

/** Writes each run's longest segment, and whether it turns only gently. Returns the longest of all. */
function measureRuns({ x, y, count }: Channel, runs: number, longest: Float64Array, gentle: Float64Array): number {
  let overall = 0;
  let lastX = x[1] - x[0];
  let lastY = y[1] - y[0];
  for (let run = 0; run < runs; run++) {
    // Squares are summed in place of a maximum, whose branch would be mispredicted half the time.
    let sum = 0;
    let sumOfSquares = 0;
    let bending = 0;
    const start = run * RUN;
    const end = Math.min(start + RUN, count - 1);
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
    longest[run] = Math.sqrt(mean + Math.sqrt(Math.max(0, sumOfSquares - sum * mean)));
    gentle[run] = bending < 2 * (1 - GENTLE) * mean ? 1 : 0;
    if (longest[run] > overall) overall = longest[run];
  }
  return overall;
}

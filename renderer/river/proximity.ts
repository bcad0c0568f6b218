import { type Channel, Scratch } from "./channel.ts";
import { SpatialHash } from "./spatial-hash.ts";

/** Segments are hashed in runs: most of a river is far from the rest, and one box settles that for a whole run. */
export const RUN = 8;

/** Finds the places where a channel comes near itself, in time linear in its length. */
export class Proximity {
  readonly #hash = new SpatialHash();
  readonly #boxes = new Scratch();

  /**
   * Calls `visit` with the first points of every two runs that may come within `reach` of each other,
   * upstream run first. Each run is also paired with itself.
   */
  scan({ x, y, count }: Channel, reach: number, visit: (upstream: number, downstream: number) => void): void {
    const runs = Math.ceil((count - 1) / RUN);
    const boxes = this.#boxes.take(4 * runs);
    let widest = 0;
    for (let run = 0; run < runs; run++) {
      const start = run * RUN;
      let left = x[start];
      let right = left;
      let top = y[start];
      let bottom = top;
      for (let i = Math.min(start + RUN, count - 1); i > start; i--) {
        if (x[i] < left) left = x[i];
        if (x[i] > right) right = x[i];
        if (y[i] < top) top = y[i];
        if (y[i] > bottom) bottom = y[i];
      }
      boxes[4 * run] = left;
      boxes[4 * run + 1] = top;
      boxes[4 * run + 2] = right;
      boxes[4 * run + 3] = bottom;
      widest = Math.max(widest, right - left, bottom - top);
    }

    const hash = this.#hash;
    hash.reset(runs, widest + reach);
    for (let run = 0; run < runs; run++) {
      const box = 4 * run;
      hash.add(run, boxes[box], boxes[box + 1]);
      for (let k = hash.near(boxes[box], boxes[box + 1]) - 1; k >= 0; k--) {
        const other = 4 * hash.found[k];
        const apart =
          boxes[box] - boxes[other + 2] > reach ||
          boxes[other] - boxes[box + 2] > reach ||
          boxes[box + 1] - boxes[other + 3] > reach ||
          boxes[other + 1] - boxes[box + 3] > reach;
        if (!apart) visit(hash.found[k] * RUN, run * RUN);
      }
    }
  }
}

// How a river moved between two surveys. Points are paired by dynamic time warping, and each moves straight to its partner.
import { distance, type Point, pointBetween } from "../geometry/geometry.ts";

/** In widths. A stretch whose partners are all further away than the first has moved; past the second it may be a loop. */
const MOVED = 1;
const MOVED_FAR = 3;
/** Such a stretch was cut off if it was this many times as long as what replaced it. */
const CUTOFF_SHORTENING = 1.8;
/** The surveys do not say when, so a loop is cut off halfway between them. */
export const CUTOFF_AT = 0.5;

/** The work grows with the square of the points, so only one in this many is paired. A spline restores the rest. */
const POINT_STEP = 3;

type Pair = [earlier: number, later: number];

/** The pairing, in order along both lines, with the least total distance. */
function pairPoints(earlier: readonly Point[], later: readonly Point[]): Pair[] {
  const columns = later.length;
  const costs = new Float32Array(earlier.length * columns);
  const costAt = (i: number, j: number): number => (i < 0 || j < 0 ? Infinity : costs[i * columns + j]);
  for (let i = 0; i < earlier.length; i++) {
    for (let j = 0; j < columns; j++) {
      const before = i + j === 0 ? 0 : Math.min(costAt(i - 1, j - 1), costAt(i - 1, j), costAt(i, j - 1));
      costs[i * columns + j] = before + distance(earlier[i], later[j]);
    }
  }
  const pairs: Pair[] = [[earlier.length - 1, columns - 1]];
  for (let [i, j] = pairs[0]; i + j > 0; [i, j] = pairs.at(-1)!) {
    const steps: Pair[] = [
      [i - 1, j - 1],
      [i - 1, j],
      [i, j - 1],
    ];
    pairs.push(steps.reduce((best, step) => (costAt(...step) < costAt(...best) ? step : best)));
  }
  return pairs.toReversed();
}

/** The change from one course to a later one. Both must have the same, even spacing. */
export class CourseChange {
  readonly #lines: Point[][];
  readonly #pairs: Pair[];
  /** The first and last pair of each loop that was cut off. */
  readonly #loops: [first: number, last: number][] = [];

  constructor(from: readonly Point[], to: readonly Point[], width: number) {
    this.#lines = [from, to].map((line) => line.filter((_, i) => i % POINT_STEP === 0 || i === line.length - 1));
    const [earlier, later] = this.#lines;
    const pairs = (this.#pairs = pairPoints(earlier, later));
    const gaps = pairs.map(([i, j]) => distance(earlier[i], later[j]) / width);
    for (let first = 0, last = 1; last < pairs.length; last++) {
      if (gaps[last] > MOVED) continue;
      const [before, after] = [0, 1].map((side) => pairs[last][side] - pairs[first][side]);
      const movedFar = gaps.slice(first, last).some((gap) => gap > MOVED_FAR);
      if (movedFar && before > CUTOFF_SHORTENING * after) this.#loops.push([first, last]);
      first = last;
    }
  }

  /** The loops as they are when they are cut off. */
  get lakes(): Point[][] {
    return this.#loops.map(([first, last]) => this.#stretch(first, last, 0, CUTOFF_AT));
  }

  /** The course a fraction of the way from the earlier to the later. */
  at(fraction: number): Point[] {
    const points = this.#pairs.map((_, k) => this.#pointAt(k, fraction));
    for (const [first, last] of this.#loops.toReversed())
      points.splice(first, last - first + 1, ...this.#stretch(first, last, fraction < CUTOFF_AT ? 0 : 1, fraction));
    return points.filter((point, k) => k === 0 || distance(point, points[k - 1]) > 0);
  }

  #pointAt(pair: number, fraction: number): Point {
    const [i, j] = this.#pairs[pair];
    return pointBetween(this.#lines[0][i], this.#lines[1][j], fraction);
  }

  /** One survey's line between two pairs, shifted to meet the moving river at both ends. */
  #stretch(first: number, last: number, side: 0 | 1, fraction: number): Point[] {
    const line = this.#lines[side].slice(this.#pairs[first][side], this.#pairs[last][side] + 1);
    const [from, to] = [first, last].map((pair) => this.#pointAt(pair, fraction));
    return line.map(([x, y], k) => {
      const share = k / Math.max(1, line.length - 1);
      const [[oldX, oldY], [newX, newY]] = [pointBetween(line[0], line.at(-1)!, share), pointBetween(from, to, share)];
      return [x + newX - oldX, y + newY - oldY];
    });
  }
}

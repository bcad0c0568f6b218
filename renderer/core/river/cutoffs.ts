import type { Channel } from "./channel.ts";
import { gaussian, type Point } from "../geometry/geometry.ts";
import { GROUP_SIZE, type PairVisitor, Proximity, scanAround } from "./proximity.ts";

/** A loop of fewer points is too small to become a lake, and is simply removed. */
export const CUTOFF_MIN_LOOP = 12;
/** Two points form a neck only if the river between them is at least this many cutoff distances long. */
export const MIN_DETOUR = 4;
const SPLICE_RADIUS = 8;
const SPLICE_PASSES = 12;

/** The indices of the two points that a cutoff will join. */
export type NeckIndices = [upstream: number, downstream: number];

export interface Cutoff {
  /** Where the river broke through. */
  at: Point;
  /** The abandoned loop, upstream first. */
  points: Point[];
  length: number;
  /** 0 to 1: the strongest mark on the loop. See `Impulse.mark`. */
  mark: number;
  /** @internal The tag of that mark. */
  tag: number;
}

/** Whether the segments that start at `i` and `j` meet. */
function segmentsCross({ x, y }: Channel, i: number, j: number): boolean {
  const ax = x[i + 1] - x[i];
  const ay = y[i + 1] - y[i];
  const bx = x[j + 1] - x[j];
  const by = y[j + 1] - y[j];
  const cross = ax * by - ay * bx;
  const t = ((x[j] - x[i]) * by - (y[j] - y[i]) * bx) / cross;
  const u = ((x[j] - x[i]) * ay - (y[j] - y[i]) * ax) / cross;
  return t >= 0 && t <= 1 && u >= 0 && u <= 1;
}

/** No point may move more than this many spacings between two searches, or a tight curl could close unseen. */
const MAX_MOVE_BETWEEN_SEARCHES = 0.25;

/**
 * Points at least `MIN_CURL_POINTS` apart come within `TOUCHING_SPACINGS` only where the line is about to cross
 * itself.
 */
const MIN_CURL_POINTS = 3;
const TOUCHING_SPACINGS = 2.3;

/** Finds the necks that have closed, and the places where the river crosses itself. */
export class NeckFinder {
  /** How far the river can move before a new neck could close, as of the last search. */
  searchMargin = 0;
  /** Whether the line touched itself anywhere at the last search, so that even resampling might make it cross. */
  #touching = false;
  readonly #proximity = new Proximity();
  readonly #narrowest: Candidate = { neck: [0, 0], gap: Infinity };

  /**
   * Returns the crossings, and the necks narrower than `distance`, downstream first. None overlaps another or includes
   * a pinned point. If `splices` is given, only the river around those places is searched.
   */
  find(channel: Channel, distance: number, pinned: number, splices?: Point[]): NeckIndices[] {
    const { spacing } = channel;
    const last = channel.count - 1;
    const minSeparation = Math.max(CUTOFF_MIN_LOOP, Math.ceil((MIN_DETOUR * distance) / spacing));
    const margin = 2 * MAX_MOVE_BETWEEN_SEARCHES * spacing;
    const found: Candidate[] = [];
    let clearance = margin;
    const everywhere = !splices || this.#touching;
    this.#touching = false;
    const visit: PairVisitor = (upstream, downstream, mayTouch) => {
      if (mayTouch) {
        const clear =
          this.#narrowestBetween(channel, upstream, downstream, MIN_CURL_POINTS, 0).gap - TOUCHING_SPACINGS * spacing;
        if (clear < clearance) clearance = clear;
        this.#touching ||= clear <= 0;
        const crossing = clear <= 0 && crossingBetween(channel, upstream, downstream);
        if (crossing) {
          const betweenPins: NeckIndices = [
            Math.max(crossing[0], pinned - 1),
            Math.min(crossing[1], last + 1 - pinned),
          ];
          found.push({ neck: betweenPins[1] - betweenPins[0] > 1 ? betweenPins : crossing, gap: 0 });
        }
      }
      if (distance === 0 || downstream + GROUP_SIZE - upstream < minSeparation) return;
      const narrowest = this.#narrowestBetween(channel, upstream, downstream, minSeparation, pinned);
      if (narrowest.gap - distance < clearance) clearance = narrowest.gap - distance;
      if (narrowest.gap < distance) found.push({ neck: [...narrowest.neck], gap: narrowest.gap });
    };
    if (everywhere) this.#proximity.scan(channel, { neck: distance + margin, minSeparation, touching: margin }, visit);
    else for (const at of splices) scanAround(channel, at, SPLICE_RADIUS * spacing + 2 * distance, visit);
    this.searchMargin = everywhere ? clearance / 2 : 0;
    return found.length === 0 ? [] : withoutOverlaps(found);
  }

  /** The result is overwritten by the next call: a search makes too many to allocate one each. */
  #narrowestBetween(
    { x, y, count }: Channel,
    upstream: number,
    downstream: number,
    minSeparation: number,
    pinned: number,
  ): Candidate {
    const end = Math.min(downstream + GROUP_SIZE, count - 1, count - pinned);
    let least = Infinity;
    let from = 0;
    let to = 0;
    for (let i = Math.max(upstream, pinned - 1); i < upstream + GROUP_SIZE; i++) {
      const fromX = x[i];
      const fromY = y[i];
      for (let j = Math.max(downstream, i + minSeparation); j <= end; j++) {
        const squared = (x[j] - fromX) ** 2 + (y[j] - fromY) ** 2;
        if (squared < least) {
          least = squared;
          from = i;
          to = j;
        }
      }
    }
    this.#narrowest.neck[0] = from;
    this.#narrowest.neck[1] = to;
    this.#narrowest.gap = Math.sqrt(least);
    return this.#narrowest;
  }
}

interface Candidate {
  neck: NeckIndices;
  gap: number;
}

function crossingBetween(channel: Channel, upstream: number, downstream: number): NeckIndices | undefined {
  const end = Math.min(downstream + GROUP_SIZE, channel.count - 1);
  for (let i = upstream; i < upstream + GROUP_SIZE; i++)
    for (let j = end - 1; j >= Math.max(downstream, i + 2); j--) if (segmentsCross(channel, i, j)) return [i, j + 1];
  return undefined;
}

/** Where the loops or splices of several necks overlap, keeps only the narrowest neck. */
function withoutOverlaps(found: Candidate[]): NeckIndices[] {
  const chosen: NeckIndices[] = [];
  for (const { neck } of found.toSorted((a, b) => a.gap - b.gap || a.neck[0] - b.neck[0]))
    if (chosen.every(([from, to]) => neck[0] > to + 2 * SPLICE_RADIUS || from > neck[1] + 2 * SPLICE_RADIUS))
      chosen.push(neck);
  return chosen.toSorted((a, b) => b[0] - a[0]);
}

/** Takes a loop out of the channel. Returns it, unless it is too small to become a lake. */
export function removeLoop(channel: Channel, [upstream, downstream]: NeckIndices): Cutoff | undefined {
  const points = channel.points(upstream, downstream + 1);
  const marks = channel.mark.subarray(upstream, downstream + 1);
  const mark = marks.reduce((most, value) => Math.max(most, value), 0);
  const tag = channel.tag[upstream + marks.indexOf(mark)];
  const at: Point = [
    (channel.x[upstream] + channel.x[downstream]) / 2,
    (channel.y[upstream] + channel.y[downstream]) / 2,
  ];
  const length = (downstream - upstream) * channel.spacing;
  channel.remove(upstream + 1, downstream);
  return downstream - upstream > CUTOFF_MIN_LOOP ? { at, points, length, mark, tag } : undefined;
}

/** Rounds off the corners that a shortcut leaves after point `splice`. */
export function smoothSplice({ x, y, count }: Channel, splice: number, pinned: number): void {
  const start = Math.max(splice - SPLICE_RADIUS, pinned, 1);
  const end = Math.min(splice + 1 + SPLICE_RADIUS, count - 1 - Math.max(pinned, 1));
  for (let pass = 0; pass < SPLICE_PASSES; pass++) {
    for (let i = start; i <= end; i++) {
      const weight = 0.5 * gaussian(i - splice - 0.5, SPLICE_RADIUS / 2);
      x[i] += weight * ((x[i - 1] + x[i + 1]) / 2 - x[i]);
      y[i] += weight * ((y[i - 1] + y[i + 1]) / 2 - y[i]);
    }
  }
}

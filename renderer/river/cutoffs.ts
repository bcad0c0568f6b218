import type { Channel } from "./channel.ts";
import { gaussian, type Point } from "./geometry.ts";
import { Proximity, RUN, scanAround, type Visit } from "./proximity.ts";

/** A loop of fewer points is a wrinkle: it is removed, and leaves nothing behind. */
export const CUTOFF_MIN_LOOP = 12;
/** Points count as two reaches only if the river between them is this many times their limit apart. */
export const FLANK_GUARD = 4;
const SPLICE_RADIUS = 8;
const SPLICE_PASSES = 12;

/** The points on either side of a loop, which the shortcut will join. */
export type Neck = [upstream: number, downstream: number];

export interface Cutoff {
  /** Where the river broke through. */
  at: Point;
  /** The abandoned loop, upstream first. */
  points: Point[];
  length: number;
  /** 0 to 1: how far the loop grew from a marked impulse. */
  mark: number;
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
const LONGEST_UNWATCHED = 0.25;

/** Points this many apart or more are further than this many spacings, unless the line is about to cross. */
const CURL = 3;
const TOUCHING = 2.3;

/** Finds where the river has met itself. It also says how far the river can move before it is worth looking again. */
export class NeckFinder {
  leeway = 0;
  /** Whether the line touched itself anywhere at the last search, so that even resampling might make it cross. */
  #touching = false;
  readonly #proximity = new Proximity();
  readonly #narrowest: Candidate = { neck: [0, 0], gap: Infinity };

  /**
   * The crossings, and the necks under `distance`, that can be cut independently: downstream first. Pinned points
   * are spared. `splices` are the only places that have changed since the last search, if that is known.
   */
  find(channel: Channel, distance: number, pinned: number, splices?: Point[]): Neck[] {
    const { spacing } = channel;
    const last = channel.count - 1;
    const guard = Math.max(CUTOFF_MIN_LOOP, Math.ceil((FLANK_GUARD * distance) / spacing));
    const margin = 2 * LONGEST_UNWATCHED * spacing;
    const found: Candidate[] = [];
    let slack = margin;
    const everywhere = !splices || this.#touching;
    this.#touching = false;
    const visit: Visit = (upstream, downstream, least, radius) => {
      if (least < margin) {
        const clear = this.#narrowestBetween(channel, upstream, downstream, CURL, 0).gap - TOUCHING * spacing;
        slack = Math.min(slack, clear);
        this.#touching ||= clear <= 0;
        const crossing = clear <= 0 && crossingBetween(channel, upstream, downstream);
        if (crossing) {
          const spared: Neck = [Math.max(crossing[0], pinned - 1), Math.min(crossing[1], last + 1 - pinned)];
          found.push({ neck: spared[1] - spared[0] > 1 ? spared : crossing, gap: 0 });
        }
      }
      if (distance === 0 || downstream + RUN - upstream < guard) return;
      // A point any farther from the run's middle can neither make a neck nor lessen the slack.
      const within = radius + distance + Math.max(slack, 0);
      const narrowest = this.#narrowestBetween(channel, upstream, downstream, guard, pinned, within);
      slack = Math.min(slack, narrowest.gap - distance);
      if (narrowest.gap < distance) found.push({ neck: [...narrowest.neck], gap: narrowest.gap });
    };
    if (everywhere) this.#proximity.scan(channel, distance + margin, visit);
    else for (const at of splices) scanAround(channel, at, SPLICE_RADIUS * spacing + 2 * distance, visit);
    this.leeway = everywhere ? slack / 2 : 0;
    return found.length === 0 ? [] : independent(found);
  }

  /** The result is overwritten by the next call: a search makes too many to allocate one each. */
  #narrowestBetween(
    { x, y, count }: Channel,
    upstream: number,
    downstream: number,
    guard: number,
    pinned: number,
    within = Infinity,
  ): Candidate {
    const end = Math.min(downstream + RUN, count - 1, count - pinned);
    const middle = Math.min(downstream + RUN / 2, count - 1);
    let least = Infinity;
    let from = 0;
    let to = 0;
    for (let i = Math.max(upstream, pinned - 1); i < upstream + RUN; i++) {
      const fromX = x[i];
      const fromY = y[i];
      if ((x[middle] - fromX) ** 2 + (y[middle] - fromY) ** 2 > within * within) continue;
      for (let j = Math.max(downstream, i + guard); j <= end; j++) {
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
  neck: Neck;
  gap: number;
}

function crossingBetween(channel: Channel, upstream: number, downstream: number): Neck | undefined {
  const end = Math.min(downstream + RUN, channel.count - 1);
  for (let i = upstream; i < upstream + RUN; i++)
    for (let j = end - 1; j >= Math.max(downstream, i + 2); j--) if (segmentsCross(channel, i, j)) return [i, j + 1];
  return undefined;
}

/** Of necks whose loops or splices overlap, the narrowest. */
function independent(found: Candidate[]): Neck[] {
  const chosen: Neck[] = [];
  for (const { neck } of found.toSorted((a, b) => a.gap - b.gap || a.neck[0] - b.neck[0]))
    if (chosen.every(([from, to]) => neck[0] > to + 2 * SPLICE_RADIUS || from > neck[1] + 2 * SPLICE_RADIUS))
      chosen.push(neck);
  return chosen.toSorted((a, b) => b[0] - a[0]);
}

/** Takes a loop out of the channel. Returns it, unless it was only a wrinkle. */
export function excise(channel: Channel, [upstream, downstream]: Neck): Cutoff | undefined {
  const points = channel.points(upstream, downstream + 1);
  const marks = channel.mark.subarray(upstream, downstream + 1);
  const mark = marks.reduce((most, value) => Math.max(most, value), 0);
  const at: Point = [
    (channel.x[upstream] + channel.x[downstream]) / 2,
    (channel.y[upstream] + channel.y[downstream]) / 2,
  ];
  const length = (downstream - upstream) * channel.spacing;
  channel.remove(upstream + 1, downstream);
  return downstream - upstream > CUTOFF_MIN_LOOP ? { at, points, length, mark } : undefined;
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

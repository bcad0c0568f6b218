import type { Channel } from "./channel.ts";
import { gaussian, type Point } from "./geometry.ts";
import { Proximity, RUN } from "./proximity.ts";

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

/** A stretch that always advances along its own chord cannot cross itself. */
function advances({ x, y }: Channel, start: number, end: number): boolean {
  const chordX = x[end] - x[start];
  const chordY = y[end] - y[start];
  for (let i = start; i < end; i++) {
    if ((x[i + 1] - x[i]) * chordX + (y[i + 1] - y[i]) * chordY <= 0) return false;
  }
  return true;
}

export class NeckFinder {
  readonly #proximity = new Proximity();

  /** A crossing if there is one, otherwise the narrowest neck under `distance`. Pinned points are never cut out. */
  find(channel: Channel, distance: number, pinned: number): Neck | undefined {
    const last = channel.count - 1;
    const guard = Math.max(CUTOFF_MIN_LOOP, Math.ceil((FLANK_GUARD * distance) / channel.spacing));
    let neck: Neck | undefined;
    let narrowest = distance;
    this.#proximity.scan(channel, distance, (upstream, downstream) => {
      const end = Math.min(downstream + RUN, last);
      const adjacent = downstream - upstream <= 2 * RUN;
      if (!adjacent || !advances(channel, upstream, end)) {
        for (let i = upstream; i < upstream + RUN; i++) {
          for (let j = Math.max(downstream, i + 2); j < end; j++) {
            if (!segmentsCross(channel, i, j)) continue;
            const spared: Neck = [Math.max(i, pinned - 1), Math.min(j + 1, last + 1 - pinned)];
            neck = spared[1] - spared[0] > 1 ? spared : [i, j + 1];
            narrowest = 0;
          }
        }
      }
      for (let i = Math.max(upstream, pinned - 1); i < upstream + RUN; i++) {
        for (let j = Math.max(downstream, i + guard); j <= end && j <= last + 1 - pinned; j++) {
          const gap = channel.distance(i, j);
          if (gap >= narrowest) continue;
          neck = [i, j];
          narrowest = gap;
        }
      }
    });
    return neck;
  }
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

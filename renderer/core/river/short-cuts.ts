import type { Channel } from "./channel.ts";
import type { NeckIndices } from "./cutoffs.ts";
import { distance, norm, type Point, pointBetween } from "../geometry/geometry.ts";

/** Two points of the river that are closer over land than along the water. */
export interface ShortCut {
  ends: NeckIndices;
  middle: Point;
  /** The way round over the way across. */
  shortening: number;
}

/** Lengths are in widths. */
export interface ShortCutSearch {
  /** How far the middle of the short cut may be from the place searched. */
  radius: number;
  maxGap: number;
  minShortening: number;
}

/** In widths. A smaller loop would not read as a lake. */
export const MIN_LOOP = 8;

/** The short cuts around a place, best first. */
export function findShortCuts(channel: Channel, width: number, at: Point, search: ShortCutSearch): ShortCut[] {
  const { x, y, count, spacing } = channel;
  const reach = (search.radius + search.maxGap / 2) * width;
  const nearby: number[] = [];
  for (let i = 1; i < count - 1; i++) if (norm(x[i] - at[0], y[i] - at[1]) <= reach) nearby.push(i);
  const found: ShortCut[] = [];
  for (const i of nearby) {
    for (const j of nearby) {
      const loop = (j - i) * spacing;
      if (loop < MIN_LOOP * width) continue;
      const gap = channel.distance(i, j);
      if (gap > search.maxGap * width || loop < search.minShortening * gap) continue;
      const middle = pointBetween(channel.point(i), channel.point(j), 0.5);
      if (distance(middle, at) <= search.radius * width) found.push({ ends: [i, j], middle, shortening: loop / gap });
    }
  }
  return found.toSorted((a, b) => b.shortening - a.shortening);
}

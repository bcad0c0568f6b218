// Where an earthwork goes, for what a finger has drawn or dropped. Distances are in widths.

import { distance, type Point, pointsToward } from "../geometry/geometry.ts";
import { moved } from "../geometry/polyline.ts";
import { distanceToRiver, nearestOnRiver, onLand } from "../models/near-river.ts";
import { MIN_OPEN_SHORTENING } from "../river/chutes.ts";
import type { NeckIndices } from "../river/cutoffs.ts";
import type { Meander } from "../river/meander.ts";
import { findShortCuts, MIN_LOOP, type ShortCutSearch } from "../river/short-cuts.ts";

export const POINT_SPACING = 0.7;
/** What is drawn in the water is built on the bank, this far from the centreline. */
const BANK_OFFSET = 1.3;
/** The length of what is dropped beside the river, and the radius of a levee that is dropped on a town. */
const DROPPED_LENGTH = 12;
const RING_RADIUS = 2.8;
/** A levee that ends this near to another, or to its own start, is joined to it. No finger closes a gap exactly. */
const JOINS_LEVEE_WITHIN = 2;
/** A ditch joins the river where it passes this near the centreline. */
const JOINS_RIVER_WITHIN = 2.5;
/** Where a ditch that is dropped, not drawn, may go. */
const DROPPED_DITCH: ShortCutSearch = { radius: 4, maxGap: 12, minShortening: 1.2 * MIN_OPEN_SHORTENING };

/** A line beside the river that passes through a place, or along the bank if that is in the water. */
export function lineAlongBank(river: Meander, through: Point): Point[] {
  const { width } = river;
  const at = onLand(river, through, BANK_OFFSET);
  const [x, y] = nearestOnRiver(river, at);
  const away = distance(at, [x, y]);
  const [outX, outY] = [(at[0] - x) / away, (at[1] - y) / away];
  // The ends curve away from the river, so that they shelter what lies behind.
  return Array.from({ length: DROPPED_LENGTH + 1 }, (_, i) => {
    const along = (i - DROPPED_LENGTH / 2) * width;
    const back = (along * along) / (DROPPED_LENGTH * width);
    return [at[0] - along * outY + back * outX, at[1] + along * outX + back * outY];
  });
}

export function ringAround({ width }: Meander, centre: Point): Point[] {
  const steps = Math.ceil((2 * Math.PI * RING_RADIUS) / POINT_SPACING);
  return Array.from({ length: steps + 1 }, (_, i) => moved(centre, (2 * Math.PI * i) / steps, RING_RADIUS * width));
}

/** Nothing can dam the river, so a stroke that crosses it is built as a piece on each side. */
export function piecesOnLand(river: Meander, stroke: readonly Point[]): Point[][] {
  const spacing = POINT_SPACING * river.width;
  const pieces: Point[][] = [[]];
  for (const drawn of stroke) {
    const point = onLand(river, drawn, BANK_OFFSET);
    const piece = pieces.at(-1)!;
    const last = piece.at(-1);
    if (last && distance(last, point) < 0.6 * spacing) continue;
    const added = last ? pointsToward(last, point, 1.15 * spacing) : [point];
    if (added.every((at) => distanceToRiver(river, at) > 0.75 * BANK_OFFSET)) piece.push(...added);
    else pieces.push([point]);
  }
  return pieces.filter(({ length }) => length > 1);
}

/** A levee with each end led on to the nearest levee in reach, which can be itself. */
export function joinedToLevees(river: Meander, levee: Point[], others: readonly Point[]): Point[] {
  const reach = JOINS_LEVEE_WITHIN * river.width;
  const withEndJoined = (line: Point[]): Point[] => {
    const end = line.at(-1)!;
    // Its own last points are always in reach.
    const own = line.slice(0, -Math.ceil((3 * JOINS_LEVEE_WITHIN) / POINT_SPACING));
    const [nearest] = [...own, ...others]
      .filter((at) => distance(at, end) < reach)
      .toSorted((a, b) => distance(a, end) - distance(b, end));
    const added = nearest ? pointsToward(end, nearest, POINT_SPACING * river.width) : [];
    return added.every((at) => distanceToRiver(river, at) > 0.75 * BANK_OFFSET) ? [...line, ...added] : line;
  };
  return withEndJoined(withEndJoined(levee).toReversed()).toReversed();
}

export function shortCutAt({ channel, width }: Meander, at: Point): NeckIndices | undefined {
  return findShortCuts(channel, width, at, DROPPED_DITCH).at(0)?.ends;
}

/** Of all the places where a ditch joins the river, the pair that saves the river most, if that is a real short cut. */
export function shortCutAlong(river: Meander, ditch: readonly Point[]): NeckIndices | undefined {
  const { channel, width } = river;
  let dug = 0;
  const joins = ditch.flatMap((point, k) => {
    dug += distance(ditch[k - 1] ?? point, point);
    const away = distanceToRiver(river, point);
    return away <= JOINS_RIVER_WITHIN ? { index: channel.closestTo(...point), dug, away: away * width } : [];
  });
  let best: { ends: NeckIndices; saving: number } | undefined;
  for (const from of joins) {
    for (const to of joins) {
      const round = (to.index - from.index) * channel.spacing;
      const across = Math.abs(to.dug - from.dug) + from.away + to.away;
      // The margin allows for the river's moving while the chute opens.
      const saving = round - 1.05 * MIN_OPEN_SHORTENING * across;
      if (round >= MIN_LOOP * width && saving > (best?.saving ?? 0)) best = { ends: [from.index, to.index], saving };
    }
  }
  return best?.ends;
}

// Where an earthwork goes, for what a finger has drawn or dropped. Distances are in widths.

import { distance, type Point, pointBetween, pointsToward } from "../geometry/geometry.ts";
import { distanceToLine, headingBetween, moved, smoothed } from "../geometry/polyline.ts";
import { distanceToRiver, nearestOnRiver, onLand } from "../models/near-river.ts";
import { MIN_OPEN_SHORTENING } from "../river/chutes.ts";
import type { NeckIndices } from "../river/cutoffs.ts";
import type { Meander } from "../river/meander.ts";
import { findShortCuts, MIN_LOOP, type ShortCutSearch } from "../river/short-cuts.ts";

export const POINT_SPACING = 0.7;
/** What is drawn in the water is built on the bank, this far from the centreline. */
const BANK_OFFSET = 1.3;
/** The length of what is dropped beside the river, and the radius of a levee that is dropped on a town. */
const DROPPED_LENGTH = 14;
const RING_RADIUS = 2.4;
const ARC_RADIUS = 4;
/** In radians from the way to the river: the headings that a line beside it tries, in order. */
const TURNS = Array.from({ length: 22 }, (_, i) => 0.9 + 0.14 * i);
/** A levee that ends this near to another, or to its own start, is joined to it. No finger closes a gap exactly. */
const JOINS_LEVEE_WITHIN = 2;
/** A ditch joins the river where it passes this near the centreline. */
const JOINS_RIVER_WITHIN = 2.5;
/** Where a ditch that is dropped, not drawn, may go. */
const DROPPED_DITCH: ShortCutSearch = { radius: 4, maxGap: 12, minShortening: 1.2 * MIN_OPEN_SHORTENING };

/** Walks from a place at a steady distance from the river, with the river on one hand. */
function walkBesideRiver(river: Meander, from: Point, hand: 1 | -1, steps: number): Point[] {
  const away = distanceToRiver(river, from);
  const stride = POINT_SPACING * river.width;
  const line = [from];
  while (line.length <= steps) {
    const here = line.at(-1)!;
    const toRiver = headingBetween(here, nearestOnRiver(river, here));
    const next = TURNS.map((turn) => moved(here, toRiver + hand * turn, stride)).find(
      (at) => distanceToRiver(river, at) >= away - 0.02,
    );
    // Inside a tight loop it comes back to where it has been.
    if (!next || line.slice(0, -1).some((at) => distance(at, next) < 0.7 * stride)) break;
    line.push(next);
  }
  return line;
}

/** A line that follows the river through a place, on that place's own side. From the water it moves to the bank. */
export function lineAlongBank(river: Meander, through: Point): Point[] {
  const steps = Math.floor(DROPPED_LENGTH / POINT_SPACING / 2);
  const follow = (from: Point): Point[] => {
    const ahead = walkBesideRiver(river, from, 1, steps);
    const isNew = (at: Point): boolean => distanceToLine(at, ahead) > 0.5 * POINT_SPACING * river.width;
    return [...walkBesideRiver(river, from, -1, steps).filter(isNew).toReversed(), ...ahead];
  };
  const line = follow(onLand(river, through, BANK_OFFSET));
  // The middle of a tight loop has no room for a line, but its bank has.
  return smoothed(line.length > steps ? line : follow(onBank(river, through)), 1);
}

/** The place on the nearest bank where works are built. */
function onBank(river: Meander, from: Point): Point {
  const water = nearestOnRiver(river, from);
  return onLand(river, pointBetween(water, from, 0.1), BANK_OFFSET);
}

/** A line between a town and the river: on the bank if that is near, and otherwise round that side of the town. */
export function lineBefore(river: Meander, town: Point): Point[] {
  const bank = onBank(river, town);
  if (distance(bank, town) <= ARC_RADIUS * river.width) return lineAlongBank(river, bank);
  const steps = Math.floor(DROPPED_LENGTH / POINT_SPACING);
  return Array.from({ length: steps + 1 }, (_, i) =>
    moved(town, headingBetween(town, bank) + ((i - steps / 2) * POINT_SPACING) / ARC_RADIUS, ARC_RADIUS * river.width),
  );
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

/** Whether a ditch leaves the river and comes back to it. */
export function joinsRiverTwice(river: Meander, ditch: readonly Point[]): boolean {
  const joins = ditch.filter((point) => distanceToRiver(river, point) <= JOINS_RIVER_WITHIN);
  return joins.length > 1 && distance(joins[0], joins.at(-1)!) > 2 * JOINS_RIVER_WITHIN * river.width;
}

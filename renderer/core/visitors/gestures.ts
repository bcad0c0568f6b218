// What a finger does to the river. Distances are in widths.
import { distance, type Point, pointBetween } from "../geometry/geometry.ts";
import type { LandscapeContext } from "../landscape/context.ts";
import { distanceToRiver, nearestOnRiver } from "../models/near-river.ts";
import type { Meander } from "../river/meander.ts";
import { findShortCuts, type ShortCut, type ShortCutSearch } from "../river/short-cuts.ts";

/** A tap's impulse starts the bend, and softer ground beyond it keeps the bend growing. */
const TAP_DISTANCE = 2.6;
const SOFT_OFFSET = 4.5;
const SOFT_RADIUS = 3.5;
/** How far one step of a distant drag moves the river. Drags come twenty times a second. */
const DRAG_DISTANCE = 0.22;

/** A finger takes hold of the river from this far. */
const GRIP_REACH = 3.5;
/** In each tick, a held bank closes this share of its distance to the finger, up to a limit that a levee can stop. */
const PULL_SHARE = 0.25;
const MAX_PULL = 0.6;
/** The stretch that moves grows with the pull, which keeps the bend round instead of pointed. */
const PULL_SPREAD = 3;
const SPREAD_PER_WIDTH_PULLED = 0.45;
const MAX_PULL_SPREAD = 9;

/** A held bend is nearly pinched if, this far along the river from the grip, a loop this long has a gap this small. */
const PINCH_REACH = 12;
const PINCH_LOOP = 3.5;
const PINCH_GAP = 2.2;
/** A stroke cuts a neck if it passes this near its middle. */
export const NARROW_NECK: ShortCutSearch = { radius: 1.3, maxGap: 4.2, minShortening: 3 };
/** The tap that begins a stroke can widen the neck that the stroke is meant for, or shift it. */
const WIDENED_NECK: ShortCutSearch = { radius: 3, maxGap: 8, minShortening: 1.5 };
const TAP_REACH = 10;

/** How hard a finger acts, and the index of its colour. */
export interface Touch {
  strength: number;
  colour: number;
}

/** The point of the river that a finger holds, and where that point was at first. */
export interface Grip {
  at: Point;
  origin: Point;
}

/** Pushes the river toward a place. Returns the point on the river that was pushed. */
export function tapRiver(river: Meander, at: Point, { strength, colour }: Touch): Point {
  const { width } = river;
  const impulse = { distance: TAP_DISTANCE * width * strength, mark: 1, tag: colour };
  const { from, direction } = river.perturb(at, impulse);
  const offset = SOFT_OFFSET * width;
  river.soften(
    [from[0] + offset * direction[0], from[1] + offset * direction[1]],
    SOFT_RADIUS * width,
    Math.min(1, strength),
  );
  return from;
}

/** Draws the river a little toward a finger that has no hold of it. */
export function attractRiver(river: Meander, at: Point, { strength, colour }: Touch): void {
  const widths = strength * Math.min(DRAG_DISTANCE, distanceToRiver(river, at) / 12);
  river.perturb(at, { distance: widths * river.width, mark: 1, tag: colour });
}

export function gripNear(river: Meander, at: Point): Grip | undefined {
  if (distanceToRiver(river, at) > GRIP_REACH) return undefined;
  const origin = nearestOnRiver(river, at);
  return { at: origin, origin };
}

/** One tick of pulling. Returns the grip after it. If the held bend has been cut off, the new channel is pulled. */
export function pullRiver(river: Meander, grip: Grip, finger: Point, { strength, colour }: Touch): Grip {
  const { channel, width } = river;
  const index = channel.closestTo(...grip.at);
  const held = channel.point(index);
  const origin = distance(held, grip.at) > GRIP_REACH * width ? held : grip.origin;
  const share = Math.min(1, strength) * Math.min(PULL_SHARE, (MAX_PULL * width) / distance(held, finger));
  const at = pointBetween(held, finger, share);
  const spread = Math.min(PULL_SPREAD + (SPREAD_PER_WIDTH_PULLED * distance(held, origin)) / width, MAX_PULL_SPREAD);
  river.displace({
    index,
    by: [at[0] - held[0], at[1] - held[1]],
    spread: (spread * width) / channel.spacing,
    atOnce: 1,
    mark: 1,
    tag: colour,
  });
  return { origin, at };
}

/** Whether the two sides of a held bend are about to meet. */
export function isNearlyPinched({ channel, width }: Meander, grip: Grip): boolean {
  const index = channel.closestTo(...grip.at);
  const points = (widths: number): number => Math.round((widths * width) / channel.spacing);
  const [first, last] = [
    Math.max(0, index - points(PINCH_REACH)),
    Math.min(channel.count - 1, index + points(PINCH_REACH)),
  ];
  for (let i = first; i <= last; i++)
    for (let j = i + points(PINCH_LOOP); j <= last; j++) if (channel.distance(i, j) < PINCH_GAP * width) return true;
  return false;
}

/** The middles of the narrow necks that a tap here could disturb. */
export function necksAround({ channel, width }: Meander, at: Point): Point[] {
  return findShortCuts(channel, width, at, { ...NARROW_NECK, radius: TAP_REACH }).map(({ middle }) => middle);
}

/** Cuts the neck at a place, if one is there now or was among `earlierNecks`. Returns whether it did. */
export function cutNeckAt(river: Meander, at: Point, earlierNecks: readonly Point[], colour: number): boolean {
  const { channel, width } = river;
  const wasNarrow = earlierNecks.some((neck) => distance(neck, at) <= NARROW_NECK.radius * width);
  const [neck] = findShortCuts(channel, width, at, wasNarrow ? WIDENED_NECK : NARROW_NECK);
  return neck !== undefined && river.takeShortCut(neck.ends, colour, "at once");
}

export function nudgeRiver(
  { river, world }: LandscapeContext,
  { along, amplitude, spread }: Record<"along" | "amplitude" | "spread", number>,
): void {
  const [first, last] = world.visibleRange(river.channel);
  river.push(Math.round(first + along * (last - first)), { distance: 100 * amplitude, spread: spread / 2 });
}

/** For a cutoff on demand. Its gap may be wide, so that there is nearly always one to make. */
const ANY_LOOP: ShortCutSearch = { radius: 6, maxGap: 12, minShortening: 1.6 };

/** Cuts off the loop nearest to a place, or with none, the ripest that `isInView`. */
export function cutLoop(river: Meander, at: Point | undefined, isInView: (place: Point) => boolean): void {
  const { channel, width } = river;
  const stride = Math.round((ANY_LOOP.radius * width) / channel.spacing);
  const places = Array.from({ length: Math.floor(channel.count / stride) }, (_, i) => channel.point(i * stride)).filter(
    isInView,
  );
  const worth = ({ middle, shortening }: ShortCut): number =>
    at ? Math.log(shortening) - distance(middle, at) / (3 * width) : shortening;
  const cuts = places.flatMap(
    (place) => findShortCuts(channel, width, place, ANY_LOOP).find(({ middle }) => isInView(middle)) ?? [],
  );
  cuts.toSorted((a, b) => worth(b) - worth(a)).some(({ ends }) => river.takeShortCut(ends, undefined, "at once"));
}

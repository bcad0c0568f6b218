import type { Order } from "../protocol.ts";
import { norm, type Point } from "../river/geometry.ts";
import type { Meander } from "../river/meander.ts";
import type { World } from "./world.ts";

/** All in widths. A tap's impulse starts the bend, and the softened bank beyond it keeps it growing. */
const TAP_DISTANCE = 2.6;
const SOFT_OFFSET = 4.5;
const SOFT_RADIUS = 3.5;
/** How far one step of a drag moves the river. Drags come twenty times a second. */
const DRAG_DISTANCE = 0.22;

/** Returns the place on the river that it reached. */
export function tap(river: Meander, at: Point, strength: number): Point {
  const { width } = river;
  const { from, direction } = river.perturb(at, { distance: TAP_DISTANCE * width * strength, mark: 1 });
  const offset = SOFT_OFFSET * width;
  river.soften(
    [from[0] + offset * direction[0], from[1] + offset * direction[1]],
    SOFT_RADIUS * width,
    Math.min(1, strength),
  );
  return from;
}

/** Draws the river toward a finger, and lets go as it arrives. */
export function drag(river: Meander, at: Point, strength: number): void {
  const { channel, width } = river;
  const nearest = channel.closestTo(...at);
  const gap = norm(at[0] - channel.x[nearest], at[1] - channel.y[nearest]);
  river.perturb(at, { distance: strength * Math.min(DRAG_DISTANCE * width, gap / 12), mark: 1 });
}

export function nudge(
  river: Meander,
  world: World,
  { along, amplitude, spread }: Extract<Order, { type: "nudge" }>,
): void {
  const [first, last] = world.reach(river.channel);
  river.push(Math.round(first + along * (last - first)), { distance: 100 * amplitude, spread: spread / 2 });
}

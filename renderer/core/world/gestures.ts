import type { SimulatorCommand } from "../commands/commands.ts";
import { norm, type Point } from "../river/geometry.ts";
import type { Meander } from "../river/meander.ts";
import type { World } from "./world.ts";

/** Distances are in widths. A tap's impulse starts the bend, and softer ground beyond it keeps the bend growing. */
const TAP_DISTANCE = 2.6;
const SOFT_OFFSET = 4.5;
const SOFT_RADIUS = 3.5;
/** How far one step of a drag moves the river. Drags come twenty times a second. */
const DRAG_DISTANCE = 0.22;

/** Pushes the river toward a place. Returns the point on the river that was pushed. */
export function tapRiver(river: Meander, at: Point, strength: number): Point {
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

/** Pulls the river toward a finger, more gently as it gets closer. */
export function dragRiver(river: Meander, at: Point, strength: number): void {
  const { channel, width } = river;
  const nearest = channel.closestTo(...at);
  const distance = norm(at[0] - channel.x[nearest], at[1] - channel.y[nearest]);
  river.perturb(at, { distance: strength * Math.min(DRAG_DISTANCE * width, distance / 12), mark: 1 });
}

export function nudgeRiver(
  river: Meander,
  world: World,
  { along, amplitude, spread }: Extract<SimulatorCommand, { type: "nudge" }>,
): void {
  const [first, last] = world.visibleRange(river.channel);
  river.push(Math.round(first + along * (last - first)), { distance: 100 * amplitude, spread: spread / 2 });
}

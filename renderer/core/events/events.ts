import type { Actor, Source } from "../commands/actor.ts";
import type { Point } from "../river/geometry.ts";
import type { FloodPhase } from "../world/floods.ts";

/** Something that has happened in the show. `x` and `y` are fractions of the picture. */
export type EventBody =
  | { type: "touch"; x: number; y: number; actor: Actor }
  | { type: "rock"; actor: Actor }
  | { type: "nudge"; actor: Actor }
  /** `at` is in world units, and `length` in widths. `visitor` says whether a visitor began the bend. */
  | { type: "cutoff"; x: number; y: number; at: Point; length: number; visitor: boolean }
  | { type: "flood"; phase: FloodPhase }
  | { type: "replay" }
  | { type: "caption"; id: string };

/** The story, the archive, the status and OSC out all read these. */
export type ShowEvent = EventBody & { tick: number };

/** The source to count an event against, if it is a touch, a new rock or an idle nudge. All counts of use go by this. */
export function perturbationSource(event: EventBody): Source | undefined {
  return event.type === "touch" || event.type === "rock" || event.type === "nudge" ? event.actor.source : undefined;
}

import type { LabelName } from "#config/story.ts";
import { ticks } from "../basics/ticks.ts";
import type { Point } from "../geometry/geometry.ts";
import type { Stage } from "../real-river/real-river.ts";
import type { FloodPhase } from "../water/flood.ts";
import type { Actor, Source } from "./actor.ts";
import type { Finding } from "../challenges/findings.ts";
import type { Side } from "../geometry/sides.ts";

export const TOOLS = ["bend", "levee", "dig", "town", "stone", "trees"] as const;
export type Tool = (typeof TOOLS)[number];
export const TRAY_ITEMS = ["town", "stone", "levee", "trees", "dig", "flood"] as const;
export type TrayItem = (typeof TRAY_ITEMS)[number];
export const TOWN_STATES = ["standing", "stranded", "lost"] as const;
export type TownState = (typeof TOWN_STATES)[number];
export const EARTHWORK_KINDS = ["levee", "stone", "trees", "ditch"] as const;
export type EarthworkKind = (typeof EARTHWORK_KINDS)[number];

/** A touch after this long without one is taken to be a new visitor's. */
export const VISIT_GAP = ticks(45);

/** Something that has happened in the show. `x` and `y` are fractions of the picture, and `at` is in world units. */
export type EventBody =
  /** `side` is where its maker is taken to stand. `bends` is false for a touch on a tray, or with a tool. */
  | { type: "touch"; x: number; y: number; at: Point; side: Side; actor: Actor; bends: boolean }
  | { type: "rock"; actor: Actor }
  /** A tool has been used, whether or not it did anything. */
  | { type: "tool"; name: TrayItem; actor: Actor }
  /** A visitor has chosen a language. */
  | { type: "language"; actor: Actor }
  | { type: "nudge"; actor: Actor }
  /** `length` is in widths. `visitor` says whether a visitor began the bend, and `colour` whose it is. */
  | { type: "cutoff"; x: number; y: number; at: Point; loop: Point[]; length: number; visitor: boolean; colour: number }
  | { type: "flood"; phase: FloodPhase }
  /** A town is founded, or its state changes. */
  | {
      type: "town";
      x: number;
      y: number;
      at: Point;
      id: number;
      name: string;
      state: TownState;
      years: number;
    }
  | { type: "levee"; id: number; state: "built" | "broken"; cause?: "river" | "flood"; at: Point }
  /** One of another kind is built. */
  | { type: "earthwork"; kind: EarthworkKind; at: Point }
  /** A visitor needs to be told how a tool works, or why it did nothing. */
  | { type: "hint"; name: LabelName; at: Point; side: Side }
  /** `name` is that of the story's line that offers it. */
  | { type: "challenge"; state: "offered" | "won" | "lost"; name: string; town?: string; findings?: Finding[] }
  /** A run of a real river has reached a stage, in a calendar year if that is known. */
  | { type: "real-river"; stage: Stage; name: string; year?: number }
  | { type: "replay" | "replay-over" }
  /** A new river has begun. */
  | { type: "river" }
  /** The look has changed, or a cue with a name has run. */
  | { type: "look" | "cue"; name: string }
  | { type: "caption" | "label"; id: string; text: string };

/** The story, the archive, the status and OSC out all read these. One that `isHidden` is not on the wall, as during a replay. */
export type ShowEvent = EventBody & { tick: number; isHidden?: true };

/** The source to count an event against, if it is a touch, a new rock or an idle nudge. All counts of use go by this. */
export function perturbationSource(event: EventBody): Source | undefined {
  return event.type === "touch" || event.type === "rock" || event.type === "nudge" ? event.actor.source : undefined;
}

import type { LookName } from "#config/look-colours.ts";
import type { EventBody } from "../events/events.ts";
import type { Rectangle } from "../geometry/geometry.ts";
import type { Position } from "../geometry/world.ts";
import type { Course } from "./course.ts";

/** All that the sound is made from: the events since the last frame, and a few steady measures. */
export interface SoundFrame {
  tick: number;
  paused: boolean;
  look: LookName;
  /** Their places are in the picture's units. */
  events: EventBody[];
  picture: Rectangle;
  course: Course;
  /** How fast the river migrates, where 1 is usual. */
  pace: number;
  /** The discharge in the middle of the valley, from 0 at low water to 1 in the greatest flood. */
  flood: number;
  /** The neck or chute that is nearest to a cutoff. `closeness` runs from 0 to 1. */
  neck: { x: number; closeness: number };
  /** The fingers that have hold of the river. */
  grips: Position[];
  /** A programme multiplies the levels by these. */
  gains?: Record<"volume" | "water" | "events" | "music", number>;
  /** Oldest first. */
  rocks: Position[];
}

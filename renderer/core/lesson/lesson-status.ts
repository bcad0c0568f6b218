import type { Town } from "../landscape/towns.ts";

/** What became of one of the two rivers in a "what if". */
export interface Outcome {
  /** Near the levee or the ditch, since the comparison began. */
  landLostKm2: number;
  /** Of the river in view. */
  lengthKm: number;
  /** The nearest town, if there is one, and the years that it has stood. */
  town?: Pick<Town, "name" | "state" | "years">;
}

export interface Comparison {
  /** River years since it began. */
  years: number;
  built: Outcome;
  unbuilt: Outcome;
}

/** What a presenter has set, and what they can do now. */
export interface LessonStatus {
  /** True from a presenter's first command until the lesson ends, or times out. */
  active: boolean;
  speed: number;
  lockedSeconds: number;
  /** The labels that are switched on, and whether each has found something to name. */
  labels: Record<string, boolean>;
  /** How far back the wall is, and how far back it can go. */
  scrubSeconds: number;
  historySeconds: number;
  savedScenes: string[];
  /** True for the few seconds that a built-in scene takes the first time. */
  preparingScene: boolean;
  /** Whether there is a levee or a ditch to compare with. */
  canCompare: boolean;
  comparison?: Comparison;
}

import type { Point } from "../geometry/geometry.ts";
import type { LookName } from "#config/look-colours.ts";
import type { Pose } from "../geometry/camera.ts";
import type { Position } from "../geometry/world.ts";
import type { ShowEvent, TownState } from "./events.ts";
import type { Rectangle } from "../geometry/geometry.ts";

/** What became of one of the two rivers in a "what if". */
export interface Outcome {
  /** Near the earthwork, since the comparison began. */
  landLostKm2: number;
  /** Of the river in view. */
  lengthKm: number;
  /** The nearest town, if there is one, and the years that it has stood. */
  town?: { name: string; state: TownState; years: number };
  /** The deepest that the latest flood has stood in that town. */
  waterMetres: number;
}

export interface Comparison {
  /** River years since it began. */
  years: number;
  built: Outcome;
  unbuilt: Outcome;
  /** The latest flood at a place. Each reading has its hours, and the depth in metres with the earthworks and without. */
  graph?: { name: string; readings: number[][] };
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
  /** Whether the presenter has chosen a tool other than "bend". */
  hasTool: boolean;
  /** Whether there is an earthwork to compare with. */
  canCompare: boolean;
  canUndo: boolean;
  comparison?: Comparison;
  section?: CrossSection;
}

/** It is part of /api/status. Each name is empty if there is no such thing. */
export interface ProgrammeStatus {
  name: string;
  state: "playing" | "waiting" | "manual";
  /** The latest cue that has a name, and the next. */
  playing: string;
  next: string;
  /** Null if that waits for an event. */
  next_in_seconds: number | null;
  cues: string[];
}

export interface CameraStatus {
  /** Where it is, or is going. */
  pose: Pose;
  world: Rectangle;
  /** How many river widths the world is across. */
  wholeWidths: number;
}

/** The simulator's state, and the events since its last report. */
export interface Report {
  tick: number;
  riverStartTick: number;
  /** True while a river that started straight has not had its first cutoff. */
  awaitingFirstCutoff: boolean;
  paused: boolean;
  replaying: boolean;
  flooding: boolean;
  /** Their ids. */
  gauges: (string | number)[];
  camera: CameraStatus;
  programme: ProgrammeStatus;
  /** Whether a programme or a performer decides when there are replays and new rivers. */
  isDirected: boolean;
  /** Of what is on the wall: its look, and its flood from 0 to 1. */
  look: LookName;
  floodLevel: number;
  sinuosity: number;
  cutoffs: number;
  /** River years since this river began. */
  years: number;
  events: ShowEvent[];
  lesson: LessonStatus;
}

/** The neck in view that is nearest to closing. `closeness` runs from 0 to 1. */
export type NarrowestNeck = Position & { closeness: number };

/** A slice across the valley. Each list has a value for each cell from `from` to `to`, in metres above the plain. */
export interface CrossSection {
  from: Point;
  to: Point;
  lengthKm: number;
  ground: number[];
  /** It is that of the ground wherever that is dry. */
  water: number[];
  /** The indices of the cells with a levee, a town and the pointer. */
  levees: number[];
  towns: number[];
  pointer: number;
  crest: number;
}

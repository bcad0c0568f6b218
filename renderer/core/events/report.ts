import type { Position } from "../geometry/world.ts";
import type { ShowEvent } from "./events.ts";
import type { LessonStatus } from "../lesson/lesson-status.ts";
import type { SceneChange } from "../lesson/scene.ts";

/** The simulator's state, and the events since its last report. */
export interface Report {
  tick: number;
  riverStartTick: number;
  /** True while a river that started straight has not had its first cutoff. */
  awaitingFirstCutoff: boolean;
  paused: boolean;
  replaying: boolean;
  flooding: boolean;
  sinuosity: number;
  cutoffs: number;
  /** River years since this river began. */
  years: number;
  events: ShowEvent[];
  /** `Lesson` adds these two. */
  lesson?: LessonStatus;
  sceneChanges?: SceneChange[];
}

/** The neck in view that is nearest to closing. `closeness` runs from 0 to 1. */
export type NarrowestNeck = Position & { closeness: number };

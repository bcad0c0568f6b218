import { z } from "zod";
import { anyPoseSchema } from "../geometry/camera-move.ts";
import { cameraControlSchema } from "../picture/camera-control.ts";
import { count, lastTick, listOf, positionSchema } from "../basics/state-schemas.ts";
import { actorSchema } from "../events/actor.ts";
import { recorderStateSchema } from "../history/recorder.ts";
import type { HistoryState } from "../history/records.ts";
import { replayStateSchema } from "../history/replay.ts";
import { idleStateSchema } from "../input/idle-policy.ts";
import { landscapeStateSchema } from "../landscape/landscape.ts";
import { lessonSchema } from "../lesson/lesson.ts";
import { invitationSchema } from "../story/invitation.ts";
import { labelsSchema } from "../story/labels.ts";
import { storyStateSchema } from "../story/story-state.ts";
import { fingersSchema } from "../visitors/fingers.ts";
import { sparksSchema } from "./sparks.ts";
import { directorSchema } from "../programme/director.ts";
import { shotsSchema } from "../programme/shots.ts";
import { fadesSchema } from "../programme/fades.ts";
import { newcomersSchema } from "../challenges/newcomers.ts";
import { roundsSchema } from "../challenges/rounds.ts";

export const showStateSchema = z.object({
  /** The show's seed. Later changes to `show.seed` wait for the next start. */
  seed: z.string(),
  /** Cutoffs inside the world, over all its rivers, and the tick of the last. */
  cutoffs: count,
  lastCutoff: lastTick,
  paused: z.boolean().default(false),
  rocks: listOf(positionSchema),
  gauges: listOf(
    positionSchema.extend({ id: z.union([z.number(), z.string()]), endsWithLesson: z.boolean().optional() }),
  ),
  /** Trackers send rocks only when they change, so a list that a lesson has locked out is applied later. */
  deferredRocks: z.object({ rocks: z.array(positionSchema), actor: actorSchema }).optional(),
  /** Where the camera had been sent when a lesson began. */
  poseBeforeLesson: anyPoseSchema.optional(),
  /** What was on the wall before a lesson's first scene. */
  beforeScenes: z.object({ tick: z.number(), landscape: landscapeStateSchema }).optional(),
});

/** When its shape changes, raise `version`, and convert the older ones in app/data/archive/old-formats.ts. */
export const checkpointSchema = z.object({
  version: z.literal(2),
  show: showStateSchema,
  landscape: landscapeStateSchema,
  lesson: lessonSchema.optional(),
  recorder: recorderStateSchema.prefault({}),
  cameraControl: cameraControlSchema.prefault({}),
  fades: fadesSchema.prefault({}),
  shots: shotsSchema.prefault({}),
  director: directorSchema.prefault({}),
  replay: replayStateSchema.prefault({}),
  fingers: fingersSchema.prefault({}),
  sparks: sparksSchema.prefault({}),
  story: storyStateSchema,
  rounds: roundsSchema.prefault({}),
  newcomers: newcomersSchema.prefault({}),
  labels: labelsSchema.prefault({}),
  invitation: invitationSchema.prefault({}),
  /** The idle policy runs beside the command router, and is added there. */
  idle: idleStateSchema.optional(),
});

/** Plain data from which the same show continues exactly. */
export type Checkpoint = z.output<typeof checkpointSchema>;

/** What a show continues from after a restart. */
export interface ResumeState {
  /** The last tick in the archive. The checkpoint may be older. */
  tick: number;
  time: number;
  /** When the archive's first river was recorded. */
  firstTime?: number;
  history: HistoryState;
  /** As it was at the checkpoint's `beforeScenes`. */
  historyBeforeScenes?: HistoryState;
  checkpoint?: Checkpoint;
}

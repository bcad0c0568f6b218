import * as z from "zod";
import type { HistoryState } from "../history/recent-history.ts";
import type { MeanderState } from "../river/meander.ts";
import { storyStateSchema } from "../story/story-state.ts";
import { structuresStateSchema } from "../landscape/structures.ts";
import { pointSchema, randomStateSchema } from "../basics/state-schemas.ts";

/** Raise this when the shape below changes, and convert older checkpoints in `parseCheckpoint`. */
export const CHECKPOINT_VERSION = 1;

const number = z.number();
const numbers = z.array(number);
const points = z.array(pointSchema);

const meanderState: z.ZodType<MeanderState> = z.object({
  steps: number,
  erosion: number,
  travel: number,
  spacing: number.positive(),
  leeway: number,
  stirred: number,
  chutes: z.array(z.object({ from: pointSchema, to: pointSchema, age: number })),
  channel: z
    .object({ x: numbers.min(2), y: numbers, vx: numbers, vy: numbers, mark: numbers, markColour: numbers.optional() })
    .refine((channel) => Object.values(channel).every(({ length }) => length === channel.x.length)),
  ground: z.object({ softness: numbers, lakeAges: numbers, erodibility: numbers, lure: numbers }).optional(),
  lakes: z.array(z.object({ loop: points, extent: number, scale: number, age: number })),
  scars: z.array(points),
  ghosts: z.array(
    z.object({ points, mark: number, markColour: number.optional(), age: number, sunk: number, opacity: number }),
  ),
  particles: z.array(
    z.object({ x: number, y: number, vx: number, vy: number, age: number, life: number, opacity: number }),
  ),
  noise: randomStateSchema,
  sparks: randomStateSchema,
});

const checkpointSchema = z.object({
  // The first release wrote no version.
  version: z.literal(CHECKPOINT_VERSION).default(1),
  /** The show's seed. */
  seed: z.string(),
  /** The seed of the current river. */
  riverSeed: z.string(),
  law: z.enum(["upstream", "local"]),
  aspect: number.positive(),
  /** Ticks since the current river began. */
  age: number,
  /** Over all the show's rivers. */
  cutoffs: number,
  riverCutoffs: number,
  /** How far an average bank of the current river has moved, in widths. The first release did not count it. */
  bankMove: number.optional(),
  /** `Pace.boost`. */
  haste: number,
  /** Ticks since the last flood began. */
  sinceFlood: number,
  /** Whether this river has had a flood. */
  hasFlooded: z.boolean().optional(),
  /** `realRiverId` of the current river. */
  origin: z.string(),
  /** `RealRiverRun.age`. */
  realRiverAge: number.optional(),
  /** Set while a lesson shows a scene: this is the river from before, as it was left at this tick. */
  leftAt: number.optional(),
  width: number.positive(),
  story: storyStateSchema,
  river: meanderState,
  /** The first release had none. */
  structures: structuresStateSchema.optional(),
});

/** Plain data from which the same river continues exactly. */
export type Checkpoint = z.output<typeof checkpointSchema>;

/** Returns undefined if the stored data is not a valid checkpoint of a version that this release can read. */
export function parseCheckpoint(stored: unknown): Checkpoint | undefined {
  return checkpointSchema.safeParse(stored).data;
}

/** What a show continues from after a restart. */
export interface ResumeState {
  /** The last tick in the archive. The checkpoint may be older. */
  tick: number;
  time: number;
  history: HistoryState;
  checkpoint?: Checkpoint;
}

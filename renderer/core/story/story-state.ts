import * as z from "zod";
import type { StoryLine } from "#config/story.ts";
import { count, lastTick } from "../basics/state-schemas.ts";
import type { EventBody } from "../events/events.ts";

/** One language, or two side by side. */
export const textsSchema = z.array(z.object({ language: z.string(), text: z.string() }));

export const captionSchema = z.object({
  name: z.string(),
  place: z.enum(["centre", "top", "bottom"]),
  texts: textsSchema,
  /** The one side that it faces. With none, it faces every side in use. */
  side: z.number().optional(),
});

export const storyStateSchema = z.object({
  /** How many of the opening lines have been shown. */
  told: count,
  /** A line that a cue or a controller has called for. A programme's call gives way to the rule against repeats. */
  called: z.object({ name: z.string(), at: z.number(), mayRepeat: z.boolean() }).optional(),
  /** When the latest line ended. */
  endedAt: lastTick,
  /** The caption on screen. */
  showing: captionSchema
    .extend({ age: z.number(), duration: z.number(), interruption: z.enum(["allowed", "under way"]).optional() })
    .optional(),
  /** What each trigger was last about. */
  subjects: z
    .record(
      z.string(),
      z.object({
        town: z.string().optional(),
        river: z.string().optional(),
        n: z.number().optional(),
      }),
    )
    .default({}),
  /** The story's own tick count, which the times below use. */
  now: count,
  /** When each line last started. Keys are "@" and the line's name, so that none can clash with `__proto__`. */
  began: z.record(z.string(), z.number()).default({}),
  /** When each trigger last fired. "choice" is the last choice of language. */
  happened: z.record(z.string(), z.number()).default({}),
  /** The language that a visitor has chosen. */
  chosen: z.string().optional(),
});
export type StoryState = z.output<typeof storyStateSchema>;

/** Notes which of the story's triggers an event fires, and what each is about. */
export function recordTriggers(state: StoryState, event: EventBody, beginsVisit: boolean): void {
  const { happened, now } = state;
  const trigger = (name: StoryLine["when"], subject = {}): void => {
    happened[name] = now;
    state.subjects[name] = subject;
  };
  if (event.type === "replay") trigger("replay");
  if (event.type === "real-river") trigger(`river-${event.stage}`, { river: event.name, n: event.year });
  if (event.type === "flood" && event.phase === "rising") trigger("flood");
  if (event.type === "cutoff") trigger("cutoff");
  if (event.type === "cutoff" && event.visitor) {
    trigger("lake");
    // This cancels any line about the touched bend, which has just been cut off.
    delete happened.touch;
  }
  if (event.type === "town" && event.state !== "standing")
    trigger(`town-${event.state}`, { town: event.name, n: Math.floor(event.years) });
  if (event.type === "touch" && event.bends && beginsVisit) trigger("touch");
}

import { z } from "zod";

/** Where a command can come from. The staff console counts as "touch". */
export const SOURCES = ["touch", "osc", "tuio", "idle"] as const;
export type Source = (typeof SOURCES)[number];

/** Who gave a command: one finger, one sender, the console or the idle policy. */
export const actorSchema = z.object({
  source: z.enum(SOURCES),
  /** Unique among the actors of one source. */
  id: z.string(),
});
export type Actor = z.output<typeof actorSchema>;

export const IDLE_ACTOR: Actor = { source: "idle", id: "idle" };
export const PROGRAMME_ACTOR: Actor = { source: "idle", id: "programme" };
export const CONSOLE_ACTOR: Actor = { source: "touch", id: "console" };
/** The rocks of all TUIO trackers are sent as one list, so they have one actor. */
export const ROCKS_ACTOR: Actor = { source: "tuio", id: "rocks" };
export const PRESENTER_ACTOR: Actor = { source: "touch", id: "presenter" };

export function isStaff({ source, id }: Actor): boolean {
  return source === "touch" && (id === CONSOLE_ACTOR.id || id === PRESENTER_ACTOR.id);
}

import { z } from "zod";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { isStaff } from "../events/actor.ts";
import { type ShowEvent, TRAY_ITEMS, VISIT_GAP } from "../events/events.ts";

/** Touches with no gap of `VISIT_GAP` between them, by however many people. Nothing in it says who they were. */
const visitSchema = z.object({
  /** Of its first touch. */
  tick: z.number(),
  time: z.number(),
  /** From its first touch to its last. */
  seconds: z.number(),
  touches: z.number(),
  /** How often each tool was used. */
  tools: z.record(z.enum(TRAY_ITEMS), z.number()),
  /** That of the captions at its last touch. */
  language: z.string(),
});
export type Visit = z.output<typeof visitSchema>;

/** The latest visit, and when it was last added to. */
export const openVisitSchema = z.object({ visit: visitSchema, tick: z.number(), time: z.number() });
type OpenVisit = z.output<typeof openVisitSchema>;

export const noToolsUsed = (): Visit["tools"] => ({ town: 0, stone: 0, levee: 0, trees: 0, dig: 0, flood: 0 });

/** Adds an event to the open visit, or begins another. Returns undefined if the event is not a visitor's doing. */
export function addToVisit(
  open: OpenVisit | undefined,
  event: ShowEvent,
  time: number,
  language: string,
): OpenVisit | undefined {
  const isUse = event.type === "touch" || event.type === "tool" || event.type === "rock" || event.type === "language";
  if (!isUse || isStaff(event.actor)) return undefined;
  const { tick } = event;
  // Ticks stop during a pause, and a clock can be put back, so the longer of the two counts.
  const secondsSince = (then: { tick: number; time: number }): number =>
    Math.max((tick - then.tick) / TICKS_PER_SECOND, Math.floor((time - then.time) / 1000));
  const visit =
    open && ticks(secondsSince(open)) < VISIT_GAP
      ? structuredClone(open.visit)
      : { tick, time, seconds: 0, touches: 0, tools: noToolsUsed(), language };
  Object.assign(visit, { seconds: secondsSince(visit), language });
  if (event.type === "tool") visit.tools[event.name]++;
  else visit.touches++;
  return { visit, tick, time };
}

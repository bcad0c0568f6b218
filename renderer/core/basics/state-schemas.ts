// Parts that several kinds of stored state share. A schema's defaults are the state that its part starts with.

import { z } from "zod";
import { NEVER } from "./ticks.ts";

export const pointSchema = z.tuple([z.number(), z.number()]);
export const positionSchema = z.object({ x: z.number(), y: z.number() });
export const randomStateSchema = z.object({ c: z.number(), s0: z.number(), s1: z.number(), s2: z.number() });
export const count = z.number().default(0);
/** The tick at which something last happened. */
export const lastTick = z.number().default(NEVER);

export function listOf<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default(() => []);
}

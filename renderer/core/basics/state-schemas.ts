// Parts that several kinds of stored state share.
import * as z from "zod";

export const pointSchema = z.tuple([z.number(), z.number()]);
export const randomStateSchema = z.object({ c: z.number(), s0: z.number(), s1: z.number(), s2: z.number() });

import * as z from "zod";
import { between } from "#config/schemas.ts";

/** Negative, so that it cannot clash with a pointer's id. */
export const KEYBOARD_CONTACT_ID = -2;

/** A pointer event on a display: a finger, a pen or a mouse. Positions are fractions of the whole picture. */
export const contactSchema = z.object({
  id: z.number(),
  phase: z.enum(["down", "move", "up"]),
  x: between(0, 1),
  y: between(0, 1),
});
export type Contact = z.output<typeof contactSchema>;

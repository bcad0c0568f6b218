import * as z from "zod";
import { between } from "#config/schemas.ts";

/** Negative, so that they cannot clash with a finger's id. */
export const KEYBOARD_CONTACT_ID = -2;
export const MOUSE_CONTACT_ID = -3;

/** A pointer event on a display: a finger, a pen or a mouse. Positions are fractions of the whole picture. */
export const contactSchema = z.object({
  id: z.number(),
  phase: z.enum(["down", "move", "up"]),
  x: between(0, 1),
  y: between(0, 1),
});
export type Contact = z.output<typeof contactSchema>;

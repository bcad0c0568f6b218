import * as z from "zod";
import { between, table, text } from "./schemas.ts";

export const GEOMETRY_PATTERN = /^(\d+)x(\d+)([+-]\d+)([+-]\d+)$/;
const geometryError = 'a size and position as the test pattern shows them, such as "1920x1080+1920+0"';
const length = between(-1e6, 1e6);
const areaError = "[left, top, width, height] on the wall, all in one unit such as millimetres";

/** One display of the show. It is found by its label, position, size or id, since any one of them can change. */
export const screenSchema = table({
  at: z
    .string({ error: geometryError })
    .overwrite((value) => value.replaceAll(/\s/g, "").replace(/[X×]/, "x"))
    .regex(GEOMETRY_PATTERN, geometryError)
    .optional(),
  label: text(200).optional(),
  id: text(40).optional(),
  area: z
    .tuple([length, length, length, length], { error: areaError })
    .refine(([, , width, height]) => width > 0 && height > 0, areaError)
    .optional(),
  rotate: z.literal([0, 90, 180, 270], { error: "0, 90, 180 or 270" }).default(0),
}).refine(({ at, label, id }) => at ?? label ?? id, "a table with at least one of at, label and id");
export type ScreenSettings = z.output<typeof screenSchema>;

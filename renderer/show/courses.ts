import { INKS } from "../../config/presets.ts";
import type { Look } from "../protocol.ts";
import { ticks } from "../river/clock.ts";
import { smoothstep } from "../river/geometry.ts";
import type { Past } from "./past.ts";
import type { Stratum } from "./strata.ts";

/** The time between dated courses. The window holds a whole number of rounds of the inks. */
export const STAGE = ticks(30);

export interface Course {
  scar: Stratum;
  /** Counts round the inks. */
  ink: number;
  colour: string;
  /** From 1 when it is new to 0 when its ink is needed again. */
  life: number;
}

/** The courses that a look with inks dates in its legend, oldest first. */
export function datedCourses(past: Past, moment: number, { palette }: Look): Course[] {
  const courses: Course[] = [];
  const latest = Math.floor(moment / STAGE);
  for (let stage = Math.max(1, latest + 1 - INKS.length); stage <= latest; stage++) {
    const [scar, ink] = [past.scarAt(stage * STAGE), stage % INKS.length];
    const colour = palette[INKS[ink]];
    const life = smoothstep(INKS.length * STAGE, 0, moment - stage * STAGE);
    if (colour && scar?.tick === stage * STAGE) courses.push({ scar, ink, colour, life });
  }
  return courses;
}

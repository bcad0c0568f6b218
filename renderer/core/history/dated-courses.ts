import { INKS, type Palette } from "#config/look-colours.ts";
import { ticks } from "../basics/ticks.ts";
import { smoothstep } from "../geometry/geometry.ts";
import type { ChannelRecord } from "./lines.ts";
import type { RecentHistory } from "./recent-history.ts";

/** The time between dated courses. `FLOODPLAIN_MEMORY` must be a whole multiple of this times the number of inks. */
export const DATED_COURSE_INTERVAL = ticks(30);

/** A past course of the river that the `survey` look draws in ink, and lists in its legend. */
export interface DatedCourse {
  scar: ChannelRecord;
  inkIndex: number;
  colour: string;
  /** From 1 when it is new, to 0 when its ink is needed for another course. */
  life: number;
}

/** Oldest first. Empty for a look with no inks. */
export function datedCourses(history: RecentHistory, tick: number, { palette }: { palette: Palette }): DatedCourse[] {
  const courses: DatedCourse[] = [];
  const now = history.landTickAt(tick);
  const latest = Math.floor(now / DATED_COURSE_INTERVAL);
  for (let number = Math.max(1, latest + 1 - INKS.length); number <= latest; number++) {
    const laidAt = number * DATED_COURSE_INTERVAL;
    const courseTick = history.tickOfLandTick(laidAt);
    const scar = history.scarAt(courseTick);
    const inkIndex = number % INKS.length;
    const colour = palette[INKS[inkIndex]];
    const life = smoothstep(INKS.length * DATED_COURSE_INTERVAL, 0, now - laidAt);
    if (colour && scar?.tick === courseTick) courses.push({ scar, inkIndex, colour, life });
  }
  return courses;
}

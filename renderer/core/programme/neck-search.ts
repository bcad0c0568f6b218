// Runs a clone of the landscape ahead, to find a cutoff that the camera can reach in time.

import { z } from "zod";
import { isWellInside } from "./subjects.ts";
import { Landscape, landscapeStateSchema } from "../landscape/landscape.ts";
import type { Point } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";

/** The search has this long, and does a share of its work in each tick so that the wall keeps moving. */
export const SEARCH_TICKS = ticks(2.5);
const LOOK_AHEAD = ticks(75);
const STEPS_PER_TICK = Math.ceil(LOOK_AHEAD / SEARCH_TICKS);
/** In widths. A shorter loop leaves too small a lake to be worth the wait. */
const MIN_LOOP = 14;

export const neckSearchSchema = z.object({
  /** The landscape as it was when the search began, at that tick. A restart begins it again from there. */
  landscape: landscapeStateSchema,
  tick: z.number(),
  speed: z.number(),
});

export interface Foreseen {
  at: Point;
  tick: number;
}

/** `canReach` says whether the camera can be at a place so many ticks after the search began. */
export function* searchForCutoff(
  live: Landscape,
  { landscape: saved, tick, speed }: z.output<typeof neckSearchSchema>,
  canReach: (at: Point, ticksAway: number) => boolean,
): Generator<void, Foreseen | undefined> {
  let found: Foreseen | undefined;
  const clone = new Landscape(live.settings, live.screenAspect, tick, {
    onEvent(event): void {
      const isFit = event.type === "cutoff" && event.length >= MIN_LOOP && isWellInside(clone, event.at);
      if (isFit && canReach(event.at, clone.tick - tick)) found ??= { at: event.at, tick: clone.tick };
    },
  });
  clone.restore(saved);
  while (clone.tick < tick + LOOK_AHEAD) {
    clone.step({ speed, schedulesFloods: false, rocks: [] });
    if (found) break;
    if ((clone.tick - tick) % STEPS_PER_TICK === 0) yield;
  }
  return found;
}

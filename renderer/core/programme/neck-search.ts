// Runs a clone of the landscape ahead, to find a cutoff that the camera can reach in time.

import { z } from "zod";
import { isWellInside } from "./subjects.ts";
import { Landscape, landscapeStateSchema } from "../landscape/landscape.ts";
import { distance, type Point } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";

/** The search has this long, and does a share of its work in each tick so that the wall keeps moving. */
export const SEARCH_TICKS = ticks(2.5);
const LOOK_AHEAD = ticks(75);
const STEPS_PER_TICK = Math.ceil(LOOK_AHEAD / SEARCH_TICKS);
/** In widths. A shorter loop leaves too small a lake to be worth the wait, and the search ends at a great one. */
const MIN_LOOP = 14;
const GREAT_LOOP = 30;

export const neckSearchSchema = z.object({
  /** The landscape as it was when the search began, at that tick. A restart begins it again from there. */
  landscape: landscapeStateSchema,
  tick: z.number(),
  speed: z.number(),
});

export interface Foreseen {
  at: Point;
  tick: number;
  /** The loop's length in widths, and its point that is furthest from the neck. */
  length: number;
  apex: Point;
}

/** `canReach` says whether the camera can be there in time. */
export function* searchForCutoff(
  live: Landscape,
  { landscape: saved, tick, speed }: z.output<typeof neckSearchSchema>,
  canReach: (cutoff: Foreseen) => boolean,
): Generator<void, Foreseen | undefined> {
  let best: Foreseen | undefined;
  const clone = new Landscape(live.settings, live.screenAspect, tick, {
    onEvent(event): void {
      if (event.type !== "cutoff" || event.length <= (best?.length ?? MIN_LOOP)) return;
      const { at, length, loop } = event;
      const [apex] = loop.toSorted((a, b) => distance(b, at) - distance(a, at));
      const cutoff = { at, length, apex, tick: clone.tick };
      if (isWellInside(clone, at) && canReach(cutoff)) best = cutoff;
    },
  });
  clone.restore(saved);
  while (clone.tick < tick + LOOK_AHEAD) {
    clone.step({ speed, schedulesFloods: false, rocks: [] });
    if (best && best.length >= GREAT_LOOP) break;
    if ((clone.tick - tick) % STEPS_PER_TICK === 0) yield;
  }
  return best;
}

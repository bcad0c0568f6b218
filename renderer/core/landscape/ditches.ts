// Distances are in widths.
import * as z from "zod";
import { pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { distance, type Point } from "../geometry/geometry.ts";
import { distanceToRiver } from "../models/near-river.ts";
import { MIN_OPEN_SHORTENING, routeAcross } from "../river/chutes.ts";
import type { NeckIndices } from "../river/cutoffs.ts";
import type { Meander } from "../river/meander.ts";
import { findShortCuts, MIN_LOOP, type ShortCutSearch } from "../river/short-cuts.ts";
import type { LandscapeContext } from "./context.ts";

const MAX_DITCHES = 12;
/** A ditch joins the river where it passes this near the centreline. */
const JOINS_WITHIN = 2.5;
/** Where a ditch that is dropped, not drawn, may go. */
const DROPPED_DITCH: ShortCutSearch = { radius: 4, maxGap: 12, minShortening: 1.2 * MIN_OPEN_SHORTENING };
export const DITCH_LIFE = ticks(6);

export const ditchSchema = z.object({ points: z.array(pointSchema), age: z.number() });
export type Ditch = z.output<typeof ditchSchema>;

/** Of all the places where a ditch joins the river, the pair that saves the river most, if that is a real short cut. */
function shortCutAlong(river: Meander, ditch: readonly Point[]): NeckIndices | undefined {
  const { channel, width } = river;
  let dug = 0;
  const joins = ditch.flatMap((point, k) => {
    dug += distance(ditch[k - 1] ?? point, point);
    const away = distanceToRiver(river, point);
    return away <= JOINS_WITHIN ? { index: channel.closestTo(...point), dug, away: away * width } : [];
  });
  let best: { ends: NeckIndices; saving: number } | undefined;
  for (const from of joins) {
    for (const to of joins) {
      const round = (to.index - from.index) * channel.spacing;
      const across = Math.abs(to.dug - from.dug) + from.away + to.away;
      // The margin allows for the river's moving while the chute opens.
      const saving = round - 1.05 * MIN_OPEN_SHORTENING * across;
      if (round >= MIN_LOOP * width && saving > (best?.saving ?? 0)) best = { ends: [from.index, to.index], saving };
    }
  }
  return best?.ends;
}

export class Ditches {
  all: Ditch[] = [];

  constructor(private readonly landscape: LandscapeContext) {}

  dig(points: Point[], tag: number): void {
    this.#add(points);
    this.#divert(shortCutAlong(this.landscape.river, points), points[points.length >> 1], tag);
  }

  /** Digs across the bend at a place. */
  digAcrossBend(at: Point, tag: number): void {
    const { channel, width } = this.landscape.river;
    const ends = findShortCuts(channel, width, at, DROPPED_DITCH).at(0)?.ends;
    if (ends) this.#add(routeAcross(channel, ends).path);
    this.#divert(ends, at, tag);
  }

  step(): void {
    for (const ditch of this.all) ditch.age++;
    this.all = this.all.filter(({ age }) => age < DITCH_LIFE);
  }

  #add(points: Point[]): void {
    this.all = [...this.all, { points, age: 0 }].slice(-MAX_DITCHES);
  }

  #divert(ends: NeckIndices | undefined, at: Point, tag: number): void {
    if (!ends) this.landscape.emit({ type: "hint", name: "no-short-cut", at });
    else if (!this.landscape.river.takeShortCut(ends, tag, "by chute"))
      this.landscape.emit({ type: "hint", name: "blocked", at });
  }
}

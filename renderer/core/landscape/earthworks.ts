// Levees, stone, trees and ditches. Lengths are in widths, and heights in the model's metres.

import { z } from "zod";
import { pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { EARTHWORK_KINDS, type EarthworkKind } from "../events/events.ts";
import { type Point, pointsToward } from "../geometry/geometry.ts";
import { headingBetween, moved } from "../geometry/polyline.ts";
import { CELL } from "../ground/grid.ts";
import { ribbonPath } from "../models/ribbon.ts";
import type { Rock } from "../river/rocks.ts";
import type { Flood } from "../water/flood.ts";
import type { Obstacles } from "../water/valley-flow.ts";
import type { LandscapeContext } from "./context.ts";

/** A further one of the same kind replaces the oldest. Those that belong to a town are not counted. */
const MAX_OF_A_KIND = 8;
/** Stone is a row of small, overlapping rocks. */
const STONE_RADIUS = 0.4;
export const TREE_BELT_WIDTH = 2.4;
/** A ditch has silted up after the years have run for this long. */
export const DITCH_LIFE = ticks(90);
/** Every levee is built to this height above the valley's slope, which holds back all but the greatest floods. */
export const LEVEE_CREST = 2.7;
/** Water that runs over a levee, and falls this far behind it, washes away so many points to each side. */
const BREACHING_FALL = 0.4;
const BREACH_POINTS = 1;

/** One unbroken piece. The pieces of one stroke share an id, and so do those that a breach leaves. */
export const earthworkSchema = z.object({
  id: z.number(),
  kind: z.enum(EARTHWORK_KINDS),
  points: z.array(pointSchema),
  /** In ticks, while the years run. */
  age: z.number(),
  /** Whether it has lost any of its length. */
  isBroken: z.boolean(),
  /** The id of the town that a visitor built it for. It stays for as long as that town does. */
  town: z.number().optional(),
});
export type Earthwork = z.output<typeof earthworkSchema>;

/** The same line, with points close enough together to touch every cell. */
function closelySpaced(points: readonly Point[]): ReturnType<typeof ribbonPath> {
  return ribbonPath([points[0], ...points.slice(1).flatMap((point, i) => pointsToward(points[i], point, CELL / 3))]);
}

export class Earthworks {
  #all: readonly Earthwork[] = [];
  #obstacles: Obstacles | undefined;

  constructor(
    private readonly landscape: LandscapeContext,
    private readonly nextId: () => number,
  ) {}

  /** Oldest first. */
  get all(): readonly Earthwork[] {
    return this.#all;
  }

  set all(earthworks: readonly Earthwork[]) {
    this.#all = earthworks;
    this.#obstacles = undefined;
  }

  ofKind(wanted: EarthworkKind): Earthwork[] {
    return this.#all.filter(({ kind }) => kind === wanted);
  }

  get rocks(): Rock[] {
    const radius = STONE_RADIUS * this.landscape.river.width;
    return this.ofKind("stone").flatMap(({ points }) => points.map((at) => ({ at, radius })));
  }

  /** It is the same object until something changes. There must be ground. */
  get obstacles(): Obstacles {
    if (this.#obstacles) return this.#obstacles;
    const { grid } = this.landscape.ground!;
    const trees = new Uint8Array(grid.size);
    for (const { points } of this.ofKind("trees"))
      grid.alongLine(
        closelySpaced(points),
        (TREE_BELT_WIDTH * this.landscape.river.width) / 2,
        (cell) => (trees[cell] = 1),
      );
    return (this.#obstacles = {
      levees: this.ofKind("levee").map(({ points }) => ({ points, crest: LEVEE_CREST })),
      ditches: this.ofKind("ditch").map(({ points }) => closelySpaced(points)),
      trees,
    });
  }

  add(kind: EarthworkKind, pieces: Point[][], town?: number): void {
    const id = this.nextId();
    const counted = this.ofKind(kind).filter((other) => other.town === undefined || kind === "ditch");
    const replaced = [...new Set(counted.map((other) => other.id))].slice(0, 1 - MAX_OF_A_KIND);
    this.all = [
      ...this.#all.filter((other) => !replaced.includes(other.id)),
      ...pieces.map((points) => ({ id, kind, points, age: 0, isBroken: false, town })),
    ];
    const at = pieces[0][pieces[0].length >> 1];
    this.landscape.emit(kind === "levee" ? { type: "levee", id, state: "built", at } : { type: "earthwork", kind, at });
  }

  /** It closes any chute that a ditch among them is opening. */
  removeWhere(isRemoved: (earthwork: Earthwork) => boolean): void {
    const { river } = this.landscape;
    const removed = this.#all.filter(isRemoved);
    if (removed.length === 0) return;
    if (removed.some(({ kind }) => kind === "ditch")) river.restore({ ...river.save(), chutes: [] });
    this.all = this.#all.filter((earthwork) => !removed.includes(earthwork));
  }

  /** Call on each tick in which the years run. */
  age(): void {
    for (const earthwork of this.#all) earthwork.age++;
    const isSilted = ({ kind, age }: Earthwork): boolean => kind === "ditch" && age >= DITCH_LIFE;
    if (this.#all.some(isSilted)) this.all = this.#all.filter((earthwork) => !isSilted(earthwork));
  }

  /** Call after the ground is swept. The river takes all that it reaches. It never reaches stone. */
  erode(): void {
    const { grid, isChannel } = this.landscape.ground!;
    for (const earthwork of this.#all) {
      const isLost = earthwork.points.map(
        (point) => earthwork.kind !== "stone" && isChannel[grid.cellAt(...point)] === 1,
      );
      if (!isLost.includes(true)) continue;
      // Once a levee is open, the river goes on eating it for a long time. That is not news.
      if (earthwork.kind === "levee" && !earthwork.isBroken)
        this.#announceBreak(earthwork, isLost.indexOf(true), "river");
      this.#remove(earthwork, isLost);
    }
  }

  /** Breaks each levee where the flood pours over it from highest. */
  breachOvertopped({ flow }: Flood): void {
    const { grid } = flow.ground;
    for (const levee of this.ofKind("levee")) {
      const { points } = levee;
      const overflows = points.map((point, i) => {
        const heading = headingBetween(points[i - 1] ?? point, points[i + 1] ?? point);
        const sides = [1, -1].map((side) => grid.cellAt(...moved(point, heading + (side * Math.PI) / 2, CELL)));
        const [high, low] = sides.toSorted((a, b) => flow.surfaceOf(b) - flow.surfaceOf(a));
        const pours =
          flow.water.depth[high] > BREACHING_FALL && flow.surfaceOf(high) - flow.surfaceOf(low) > BREACHING_FALL;
        return pours ? flow.surfaceOf(high) - LEVEE_CREST : 0;
      });
      const breach = overflows.indexOf(Math.max(...overflows));
      if (overflows[breach] <= 0) continue;
      this.#announceBreak(levee, breach, "flood");
      this.#remove(
        levee,
        points.map((_, i) => Math.abs(i - breach) <= BREACH_POINTS),
      );
    }
  }

  #announceBreak({ id, points }: Earthwork, index: number, cause: "river" | "flood"): void {
    this.landscape.emit({ type: "levee", id, state: "broken", cause, at: points[index] });
  }

  #remove(earthwork: Earthwork, isLost: boolean[]): void {
    const runs: Point[][] = [[]];
    for (const [i, point] of earthwork.points.entries()) {
      if (isLost[i]) runs.push([]);
      else runs.at(-1)!.push(point);
    }
    const pieces = runs.filter(({ length }) => length > 1).map((points) => ({ ...earthwork, points, isBroken: true }));
    this.all = this.#all.flatMap((other) => (other === earthwork ? pieces : other));
  }
}

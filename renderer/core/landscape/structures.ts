import * as z from "zod";
import { colourOfTag } from "../models/marks.ts";
import { Random } from "../basics/random.ts";
import { count, listOf, randomStateSchema } from "../basics/state-schemas.ts";
import type { Tool } from "../events/events.ts";
import type { Point } from "../geometry/geometry.ts";
import type { StructureShapes } from "../history/structure-shapes.ts";
import type { LandscapeContext } from "./context.ts";
import { Ditches, ditchSchema } from "./ditches.ts";
import { Levees, leveeSchema, lineAlongBank } from "./levees.ts";
import { ditchShape, leveeShapes, townShape } from "./shapes.ts";
import { Towns, townSchema } from "./towns.ts";

/** A stroke of fewer points is a tool that was dropped, not drawn with. */
const MIN_DRAWN_POINTS = 4;

export const structuresStateSchema = z.object({
  lastId: count,
  random: randomStateSchema,
  towns: listOf(townSchema),
  levees: listOf(leveeSchema),
  ditches: listOf(ditchSchema),
});
type StructuresState = z.output<typeof structuresStateSchema>;

/** What people have built on the floodplain: towns, levees and ditches. */
export class Structures {
  readonly towns: Towns;
  readonly levees: Levees;
  readonly ditches: Ditches;
  readonly #random: Random;
  #lastId = 0;

  constructor(
    private readonly landscape: LandscapeContext,
    seed: string,
  ) {
    const nextId = (): number => ++this.#lastId;
    this.#random = new Random(seed, "structures");
    this.towns = new Towns(landscape, this.#random, nextId);
    this.levees = new Levees(landscape, this.#random, nextId);
    this.ditches = new Ditches(landscape);
  }

  /** Undefined if nothing is built. */
  get shapes(): StructureShapes | undefined {
    const towns = this.towns.all.map(townShape);
    const earthworks = [...this.ditches.all.map(ditchShape), ...this.levees.all.flatMap(leveeShapes)];
    return towns.length + earthworks.length > 0 ? { towns, earthworks } : undefined;
  }

  /** Builds what a finger has drawn, or dropped where it lifted. */
  build(tool: Exclude<Tool, "bend">, stroke: Point[], liftedAt: Point, tag: number): void {
    const isDrawn = stroke.length >= MIN_DRAWN_POINTS;
    if (tool === "town") this.towns.place(liftedAt, colourOfTag(tag));
    else if (tool === "levee") this.levees.build(isDrawn ? stroke : lineAlongBank(this.landscape.river, liftedAt));
    else if (isDrawn) this.ditches.dig(stroke, tag);
    else this.ditches.digAcrossBend(liftedAt, tag);
  }

  /** Leaves only the towns of a real river. */
  removeBuilt(): void {
    for (const part of [this.levees, this.ditches]) part.all = [];
    this.towns.all = this.towns.all.filter(({ isReal }) => isReal);
  }

  step(): void {
    for (const part of [this.towns, this.levees, this.ditches]) part.step();
  }

  clear(): void {
    for (const part of [this.towns, this.levees, this.ditches]) part.all = [];
  }

  save(): StructuresState {
    const { towns, levees, ditches } = this;
    const random = this.#random.save();
    return structuredClone({
      lastId: this.#lastId,
      random,
      towns: towns.all,
      levees: levees.all,
      ditches: ditches.all,
    });
  }

  restore(state: StructuresState): void {
    const { lastId, random, towns, levees, ditches } = structuredClone(state);
    this.#lastId = lastId;
    this.#random.restore(random);
    this.towns.all = towns;
    this.levees.all = levees;
    this.ditches.all = ditches;
  }
}

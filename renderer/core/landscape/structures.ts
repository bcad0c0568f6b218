import * as z from "zod";
import type { Tool } from "../commands/commands.ts";
import { colourOfMark } from "../basics/marks.ts";
import type { StructureShapes } from "../history/structure-shapes.ts";
import type { Point } from "../geometry/geometry.ts";
import { Random } from "../basics/random.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import { randomStateSchema } from "../basics/state-schemas.ts";
import { Ditches, ditchSchema } from "./ditches.ts";
import { Levees, leveeSchema, lineAlongBank } from "./levees.ts";
import { ditchShape, leveeShapes, townShape } from "./shapes.ts";
import { Towns, townSchema } from "./towns.ts";

/** A stroke of fewer points is a tool that was dropped, not drawn with. */
const MIN_DRAWN_POINTS = 4;

/** This is stored in checkpoints. */
export const structuresStateSchema = z.object({
  lastId: z.number(),
  random: randomStateSchema,
  towns: z.array(townSchema),
  levees: z.array(leveeSchema),
  ditches: z.array(ditchSchema),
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
    private readonly show: ShowContext,
    seed: string,
  ) {
    const nextId = (): number => ++this.#lastId;
    this.#random = new Random(seed, "structures");
    this.towns = new Towns(show, this.#random, nextId);
    this.levees = new Levees(show, this.#random, nextId);
    this.ditches = new Ditches(show);
  }

  /** Undefined if nothing is built. */
  get shapes(): StructureShapes | undefined {
    const towns = this.towns.all.map(townShape);
    const earthworks = [...this.ditches.all.map(ditchShape), ...this.levees.all.flatMap(leveeShapes)];
    return towns.length + earthworks.length > 0 ? { towns, earthworks } : undefined;
  }

  /** Builds what a finger has drawn, or dropped where it lifted. */
  build(tool: Exclude<Tool, "bend">, stroke: Point[], liftedAt: Point, colour: number): void {
    const isDrawn = stroke.length >= MIN_DRAWN_POINTS;
    if (tool === "town") this.towns.place(liftedAt, colourOfMark(colour));
    else if (tool === "levee") this.levees.build(isDrawn ? stroke : lineAlongBank(this.show.river, liftedAt));
    else if (isDrawn) this.ditches.dig(stroke, colour);
    else this.ditches.digAcrossBend(liftedAt, colour);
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

import * as z from "zod";
import { Random } from "../basics/random.ts";
import { count, listOf, randomStateSchema } from "../basics/state-schemas.ts";
import type { StructureShapes } from "../history/structure-shapes.ts";
import type { LandscapeContext } from "./context.ts";
import type { EarthworkKind } from "../events/events.ts";
import type { Point } from "../geometry/geometry.ts";
import { Earthworks, earthworkSchema } from "./earthworks.ts";
import { earthworkShape, townShape } from "./shapes.ts";
import { foundingSchema, Towns, townSchema } from "./towns.ts";
import { MIN_LOOP } from "../river/short-cuts.ts";

export const structuresStateSchema = z.object({
  lastId: count,
  random: randomStateSchema,
  towns: listOf(townSchema),
  founding: foundingSchema.prefault({}),
  earthworks: listOf(earthworkSchema),
});
type StructuresState = z.output<typeof structuresStateSchema>;

/** What people have built on the floodplain: towns and earthworks. */
export class Structures {
  readonly towns: Towns;
  readonly earthworks: Earthworks;
  readonly #random: Random;
  #lastId = 0;

  constructor(
    private readonly landscape: LandscapeContext,
    seed: string,
  ) {
    const nextId = (): number => ++this.#lastId;
    this.#random = new Random(seed, "structures");
    this.towns = new Towns(landscape, this.#random, nextId);
    this.earthworks = new Earthworks(landscape, nextId);
  }

  /** Undefined if nothing is built. */
  get shapes(): StructureShapes | undefined {
    const towns = this.towns.all.map((town) => townShape(town, this.landscape));
    const earthworks = this.earthworks.all.map(earthworkShape);
    return towns.length + earthworks.length > 0 ? { towns, earthworks } : undefined;
  }

  /** `tag` marks the lake that a ditch leaves. Returns false if a rock keeps the river out of that ditch. */
  build(
    { kind, pieces, shortCut }: { kind: EarthworkKind; pieces: Point[][]; shortCut?: [Point, Point] },
    tag: number,
    town?: number,
  ): boolean {
    const { river } = this.landscape;
    if (pieces.length > 0) this.earthworks.add(kind, pieces, town);
    const [from, to] = shortCut?.map((end) => river.channel.closestTo(...end)) ?? [0, 0];
    // The river of a "what if" may not have that bend.
    const hasBend = (to - from) * river.channel.spacing >= MIN_LOOP * river.width;
    return !hasBend || river.takeShortCut([from, to], tag, "by chute");
  }

  /** Leaves only the towns of a real river. */
  removeBuilt(): void {
    this.earthworks.all = [];
    this.towns.all = this.towns.all.filter(({ isReal }) => isReal);
  }

  step(): void {
    this.towns.step();
    if (!this.landscape.isFlooding) this.earthworks.age();
    this.earthworks.removeWhere(({ town }) => town !== undefined && !this.towns.withId(town));
  }

  clear(): void {
    this.towns.all = [];
    this.towns.founding.wait = 0;
    this.earthworks.all = [];
  }

  save(): StructuresState {
    const [towns, founding, earthworks] = [this.towns.all, this.towns.founding, [...this.earthworks.all]];
    return structuredClone({ lastId: this.#lastId, random: this.#random.save(), towns, founding, earthworks });
  }

  restore(state: StructuresState): void {
    const { lastId, random, towns, founding, earthworks } = structuredClone(state);
    this.#lastId = lastId;
    this.#random.restore(random);
    Object.assign(this.towns, { all: towns, founding });
    this.earthworks.all = earthworks;
  }
}

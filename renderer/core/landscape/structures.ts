import * as z from "zod";
import { Random } from "../basics/random.ts";
import { count, listOf, randomStateSchema } from "../basics/state-schemas.ts";
import type { Tool } from "../events/events.ts";
import type { Point } from "../geometry/geometry.ts";
import type { StructureShapes } from "../history/structure-shapes.ts";
import { colourOfTag } from "../models/marks.ts";
import { routeAcross } from "../river/chutes.ts";
import type { LandscapeContext } from "./context.ts";
import {
  joinedToLevees,
  lineAlongBank,
  piecesOnLand,
  ringAround,
  shortCutAlong,
  shortCutAt,
} from "./earthwork-lines.ts";
import { Earthworks, earthworkSchema } from "./earthworks.ts";
import { earthworkShape, townShape } from "./shapes.ts";
import { Towns, townSchema } from "./towns.ts";

/** A stroke of fewer points is a tool that was dropped, not drawn with. */
const MIN_DRAWN_POINTS = 4;

/** In widths. A levee that is dropped this near a town goes round it. */
const RINGS_TOWN_WITHIN = 3;

export const structuresStateSchema = z.object({
  lastId: count,
  random: randomStateSchema,
  towns: listOf(townSchema),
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

  /** Builds what a finger has drawn, or dropped where it lifted. */
  build(tool: Exclude<Tool, "bend">, stroke: Point[], liftedAt: Point, tag: number): void {
    const { river } = this.landscape;
    const drawn = stroke.length >= MIN_DRAWN_POINTS ? stroke : undefined;
    if (tool === "town") return this.towns.place(liftedAt, colourOfTag(tag));
    if (tool === "dig") return this.#dig(drawn, liftedAt, tag);
    const town = tool === "levee" && this.towns.nearest(liftedAt, RINGS_TOWN_WITHIN * river.width);
    const pieces = piecesOnLand(river, drawn ?? (town ? ringAround(river, town.at) : lineAlongBank(river, liftedAt)));
    if (pieces.length === 0) return this.landscape.emit({ type: "hint", name: "no-room", at: liftedAt });
    const levees = this.earthworks.ofKind("levee").flatMap(({ points }) => points);
    this.earthworks.add(tool, tool === "levee" ? pieces.map((piece) => joinedToLevees(river, piece, levees)) : pieces);
  }

  /** Leaves only the towns of a real river. */
  removeBuilt(): void {
    this.earthworks.all = [];
    this.towns.all = this.towns.all.filter(({ isReal }) => isReal);
  }

  step(): void {
    this.towns.step();
    if (!this.landscape.isFlooding) this.earthworks.age();
  }

  clear(): void {
    this.towns.all = [];
    this.earthworks.all = [];
  }

  save(): StructuresState {
    const [towns, earthworks] = [this.towns.all, [...this.earthworks.all]];
    return structuredClone({ lastId: this.#lastId, random: this.#random.save(), towns, earthworks });
  }

  restore(state: StructuresState): void {
    const { lastId, random, towns, earthworks } = structuredClone(state);
    this.#lastId = lastId;
    this.#random.restore(random);
    this.towns.all = towns;
    this.earthworks.all = earthworks;
  }

  /** A ditch across a bend takes the whole river. Any other carries only floodwater. */
  #dig(drawn: Point[] | undefined, liftedAt: Point, tag: number): void {
    const { river } = this.landscape;
    const ends = drawn ? shortCutAlong(river, drawn) : shortCutAt(river, liftedAt);
    const line = drawn ?? (ends && routeAcross(river.channel, ends).path);
    const at = drawn?.[drawn.length >> 1] ?? liftedAt;
    if (line) this.earthworks.add("ditch", [line]);
    if (!ends) this.landscape.emit({ type: "hint", name: "no-short-cut", at });
    else if (!river.takeShortCut(ends, tag, "by chute")) this.landscape.emit({ type: "hint", name: "blocked", at });
  }
}

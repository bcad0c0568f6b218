import { z } from "zod";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { type EventBody, TOWN_STATES } from "../events/events.ts";
import { norm, type Point } from "../geometry/geometry.ts";
import { METRES_PER_UNIT } from "../ground/heights.ts";
import type { Meander } from "../river/meander.ts";
import { type Landscape, landscapeStateSchema } from "./landscape.ts";

/** In widths. Land is counted this near the centre, since further off the two rivers differ only by chance. */
export const COUNTED_WITHIN = 9;
/** In widths: the side of the squares that land is counted in. */
const CELL = 0.25;
const TICKS_PER_COUNT = 6;

/** What has become of a town. `waterMetres` is the deepest that the latest flood has stood in it. */
const fateSchema = z.object({
  id: z.number(),
  name: z.string(),
  at: pointSchema,
  state: z.enum(TOWN_STATES),
  years: z.number(),
  waterMetres: z.number(),
});
export type Fate = z.output<typeof fateSchema>;

/** What one river has done: the squares near the centre that it has covered, and the fate of each town. */
const tallySchema = z.object({ wetCells: listOf(z.number()), fates: listOf(fateSchema) });
type Tally = z.output<typeof tallySchema>;

/** What became of one of the two landscapes. */
export interface Outcome {
  /** Near the centre: all the land that the river has taken, and what of it the other river has not. */
  landLostKm2: number;
  onlyLostHereKm2: number;
  /** Of the river in view. */
  lengthKm: number;
  fates: Fate[];
}

export const whatIfSchema = z.object({
  centre: pointSchema,
  /** In ticks, and in river years. */
  age: count,
  years: count,
  wetAtStart: count,
  /** With the earthworks, and without. */
  tallies: z.tuple([tallySchema, tallySchema]),
  unbuilt: landscapeStateSchema,
});
type SavedWhatIf = z.output<typeof whatIfSchema>;

function countWetCells(tally: Tally, { channel, width }: Meander, centre: Point): void {
  const wet = new Set(tally.wetCells);
  const halfWidth = 0.5 / CELL;
  for (let i = 0; i < channel.count; i++) {
    const x = (channel.x[i] - centre[0]) / width / CELL;
    const y = (channel.y[i] - centre[1]) / width / CELL;
    if (norm(x, y) > COUNTED_WITHIN / CELL) continue;
    for (let column = Math.ceil(x - halfWidth); column <= x + halfWidth; column++)
      for (let row = Math.ceil(y - halfWidth); row <= y + halfWidth; row++)
        if (norm(column - x, row - y) <= halfWidth) wet.add(1000 * column + row);
  }
  tally.wetCells = [...wet];
}

function noteFates({ fates }: Tally, landscape: Landscape): void {
  const { structures, floods, scale, isFlooding } = landscape;
  if (floods.flood?.state.age === 1) for (const fate of fates) fate.waterMetres = 0;
  for (const { id, name, state, years, at } of structures.towns.all) {
    const fate = fates.find((other) => other.id === id);
    const depth = isFlooding && state !== "lost" ? scale.height * landscape.depthAt(at) : 0;
    if (fate) Object.assign(fate, { state, years, waterMetres: Math.max(fate.waterMetres, depth) });
    else fates.push({ id, name, at, state, years, waterMetres: depth });
  }
}

/** A second landscape that runs on from the same moment as the first. All that happens to one happens to both, except someone's earthworks. */
export class WhatIf {
  static start(built: Landscape, centre: Point): WhatIf {
    const [one, other] = [0, 1].map(() => tallySchema.parse({}));
    const whatIf = new WhatIf(built, built.clone(), { centre, age: 0, years: 0, wetAtStart: 0, tallies: [one, other] });
    whatIf.#count();
    whatIf.state.wetAtStart = one.wetCells.length;
    return whatIf;
  }

  static restore(built: Landscape, { unbuilt, ...state }: SavedWhatIf): WhatIf {
    return new WhatIf(built, built.clone(unbuilt), state);
  }

  private constructor(
    private readonly built: Landscape,
    readonly unbuilt: Landscape,
    readonly state: Omit<SavedWhatIf, "unbuilt">,
  ) {
    unbuilt.foundsTowns = false;
  }

  /** With the earthworks, and without. */
  get outcomes(): Outcome[] {
    const { tallies, wetAtStart } = this.state;
    return [this.built, this.unbuilt].map(({ river, world, scale }, i) => {
      const unitKm = (scale.length * METRES_PER_UNIT) / 1000;
      const cellKm2 = (CELL * river.width * unitKm) ** 2;
      const { wetCells, fates } = tallies[i];
      const otherCells = new Set(tallies[1 - i].wetCells);
      const [first, last] = world.visibleRange(river.channel);
      return {
        landLostKm2: (wetCells.length - wetAtStart) * cellKm2,
        onlyLostHereKm2: wetCells.filter((cell) => !otherCells.has(cell)).length * cellKm2,
        lengthKm: (last - first) * river.channel.spacing * unitKm,
        fates,
      };
    });
  }

  /** Takes the first landscape's events, so that a new town stands in both, and replaces the same one. */
  onEvent(event: EventBody): void {
    const [{ towns }, { towns: own }] = [this.built.structures, this.unbuilt.structures];
    if (event.type !== "town" || event.years > 0 || event.state !== "standing" || own.withId(event.id)) return;
    const isLost = (id: number): boolean =>
      this.state.tallies[0].fates.some((fate) => fate.id === id && fate.state === "lost");
    own.all = [...own.all.filter(({ id }) => towns.withId(id) ?? isLost(id)), structuredClone(towns.withId(event.id)!)];
  }

  /** Call after both landscapes have taken a step. */
  afterStep(): void {
    this.state.age++;
    this.state.years += this.built.yearsInTick;
    this.#count();
  }

  save(): SavedWhatIf {
    return { ...structuredClone(this.state), unbuilt: this.unbuilt.save() };
  }

  #count(): void {
    const { tallies, centre, age } = this.state;
    for (const [i, landscape] of [this.built, this.unbuilt].entries()) {
      noteFates(tallies[i], landscape);
      if (age % TICKS_PER_COUNT === 0) countWetCells(tallies[i], landscape.river, centre);
    }
  }
}

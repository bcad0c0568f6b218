import { z } from "zod";
import { count, pointSchema, positionSchema } from "../basics/state-schemas.ts";
import type { Comparison, Outcome } from "../events/report.ts";
import { norm, type Point } from "../geometry/geometry.ts";
import type { Position } from "../geometry/world.ts";
import { type Landscape, landscapeStateSchema } from "../landscape/landscape.ts";
import { townSchema } from "../landscape/towns.ts";
import { riverWidthMetres } from "../models/units.ts";
import type { Meander } from "../river/meander.ts";
import type { ShowContext } from "../visitors/show-context.ts";

/** In widths. Land is counted this near the centre, since further off the two rivers differ only by chance. */
export const COUNTED_WITHIN = 9;
/** In widths. A ditch across a bend can be a whole bend away from the town that it is meant to save. */
const TOWN_WITHIN = 20;
/** In widths: the side of the squares that land is counted in. */
const CELL = 0.25;
const TICKS_PER_COUNT = 6;

/** What one river has done near the centre: the squares that it has covered, and what became of the nearest town. */
const tallySchema = z.object({
  wetCells: z.array(z.number()),
  wetAtStart: z.number(),
  town: townSchema.optional(),
  deepest: count,
});
type Tally = z.output<typeof tallySchema>;

function countWetCells(tally: Tally, { channel, width }: Meander, centre: Point): void {
  const wet = new Set(tally.wetCells);
  const halfWidth = 0.5 / CELL;
  for (let i = 0; i < channel.count; i++) {
    const [x, y] = [channel.x[i] - centre[0], channel.y[i] - centre[1]].map((value) => value / width / CELL);
    if (norm(x, y) > COUNTED_WITHIN / CELL) continue;
    for (let column = Math.ceil(x - halfWidth); column <= x + halfWidth; column++)
      for (let row = Math.ceil(y - halfWidth); row <= y + halfWidth; row++)
        if (norm(column - x, row - y) <= halfWidth) wet.add(1000 * column + row);
  }
  tally.wetCells = [...wet];
}

function startTally({ river, structures }: Landscape, centre: Point): Tally {
  const tally = {
    wetCells: [],
    wetAtStart: 0,
    town: structures.towns.nearest(centre, COUNTED_WITHIN * river.width),
    deepest: 0,
  };
  countWetCells(tally, river, centre);
  return { ...tally, wetAtStart: tally.wetCells.length };
}

function outcomeOf(
  { wetCells, wetAtStart, town, deepest }: Tally,
  { river, world, scale }: Landscape,
  widthKm: number,
): Outcome {
  const [first, last] = world.visibleRange(river.channel);
  return {
    landLostKm2: (wetCells.length - wetAtStart) * (CELL * widthKm) ** 2,
    lengthKm: (((last - first) * river.channel.spacing) / river.width) * widthKm,
    town: town && { name: town.name, state: town.state, years: town.years },
    waterMetres: deepest * scale.height,
  };
}

/**
 * The town near the newest earthwork, so that different ways to save it are counted over the same land. With no
 * town near, it is the middle of that earthwork.
 */
export function comparisonCentre({ river, structures: { earthworks, towns } }: Landscape): Point | undefined {
  const newest = earthworks.all.at(-1);
  const middle = newest?.points[newest.points.length >> 1];
  return middle && (towns.nearest(middle, TOWN_WITHIN * river.width)?.at ?? middle);
}

export const whatIfSchema = z.object({
  centre: pointSchema,
  /** In ticks, and in river years. */
  age: z.number(),
  years: z.number(),
  rocks: z.array(positionSchema),
  /** With the earthworks, and without. */
  tallies: z.tuple([tallySchema, tallySchema]),
  unbuilt: landscapeStateSchema,
});
type SavedWhatIf = z.output<typeof whatIfSchema>;

/** A second landscape that runs on from the same moment as the show's, but with no earthworks. */
export class WhatIf {
  static start(show: ShowContext, centre: Point, rocks: Position[]): WhatIf {
    const unbuilt = show.landscape.clone();
    unbuilt.removeEarthworks();
    unbuilt.river.heldAt = [];
    const tallies: [Tally, Tally] = [startTally(show.landscape, centre), startTally(unbuilt, centre)];
    return new WhatIf(show, unbuilt, { centre, age: 0, years: 0, rocks, tallies });
  }

  static restore(show: ShowContext, { unbuilt, ...state }: SavedWhatIf): WhatIf {
    return new WhatIf(show, show.landscape.clone(unbuilt), state);
  }

  private constructor(
    private readonly show: ShowContext,
    readonly unbuilt: Landscape,
    readonly state: Omit<SavedWhatIf, "unbuilt">,
  ) {}

  get comparison(): Comparison {
    const { landscape, history, settings } = this.show;
    const { years, tallies } = this.state;
    const widthKm = (history.realRiver?.widthMetres ?? riverWidthMetres(settings.river)) / 1000;
    return {
      years,
      built: outcomeOf(tallies[0], landscape, widthKm),
      unbuilt: outcomeOf(tallies[1], this.unbuilt, widthKm),
    };
  }

  /** Call after each tick of the show. */
  step(): void {
    const { show, state, unbuilt } = this;
    state.age++;
    state.years += show.landscape.yearsInTick;
    unbuilt.settings = show.settings;
    unbuilt.step({ ...show.overrides, rocks: state.rocks });
    for (const [i, landscape] of [show.landscape, unbuilt].entries()) {
      const { river, structures } = landscape;
      const tally = state.tallies[i];
      tally.town = structures.towns.all.find(({ id }) => id === tally.town?.id) ?? tally.town;
      if (tally.town && tally.town.state !== "lost")
        tally.deepest = Math.max(tally.deepest, landscape.depthAt(tally.town.at));
      if (state.age % TICKS_PER_COUNT === 0) countWetCells(tally, river, state.centre);
    }
  }

  save(): SavedWhatIf {
    return { ...this.state, unbuilt: this.unbuilt.save() };
  }
}

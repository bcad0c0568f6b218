import { ticks } from "../basics/ticks.ts";
import { clamp, type Point, roundForStorage, roundPointForStorage } from "../geometry/geometry.ts";
import { type Side, towardSide } from "../geometry/sides.ts";
import type { EarthworkShape, TownShape } from "../history/structure-shapes.ts";
import type { LandscapeContext } from "./context.ts";
import { DITCH_LIFE, type Earthwork } from "./earthworks.ts";
import { FULL_POPULATION, ticksLeft, type Town } from "./towns.ts";

/** A town's name stands this many widths from its middle, clear of the houses. */
const TOWN_NAME_OFFSET = 3;

const FADE = ticks(3);

const fraction = (value: number): number => roundForStorage(clamp(value, 0, 1));

export function townShape(town: Town, landscape: LandscapeContext): TownShape {
  const { id, name, at, state, years, fields, colour, isReal, people } = town;
  return {
    id,
    name,
    state,
    colour,
    isReal,
    at: roundPointForStorage(at),
    years: Math.floor(years),
    fields: fields.map(roundForStorage),
    growth: fraction(people / FULL_POPULATION),
    waterMetres: roundForStorage(landscape.scale.height * landscape.depthAt(at)),
    opacity: fraction(ticksLeft(town) / FADE),
  };
}

export function townNameAt({ at }: TownShape, riverWidth: number, side: Side): Point {
  return towardSide(at, side, TOWN_NAME_OFFSET * riverWidth);
}

export function earthworkShape({ kind, points, age }: Earthwork): EarthworkShape {
  const opacity = kind === "ditch" ? fraction((3 * (DITCH_LIFE - age)) / DITCH_LIFE) : 1;
  return { kind, points: points.map(roundPointForStorage), opacity };
}

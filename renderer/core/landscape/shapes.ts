import { ticks } from "../basics/ticks.ts";
import { clamp, type Point, roundForStorage, roundPointForStorage } from "../geometry/geometry.ts";
import { type Side, towardSide } from "../geometry/sides.ts";
import type { EarthworkShape, TownShape } from "../history/structure-shapes.ts";
import { type Ditch, DITCH_LIFE } from "./ditches.ts";
import { type Levee, LEVEE_FADE, LEVEE_LIFE } from "./levees.ts";
import { ticksLeft, type Town, TOWN_GROWS_FOR } from "./towns.ts";

/** A town's name stands this many widths from its middle, clear of the houses. */
const TOWN_NAME_OFFSET = 3;

const FADE = ticks(3);
/** How many points to each side of a breach are washed away. */
const BREACH_SIZE = 2;

const fraction = (value: number): number => roundForStorage(clamp(value, 0, 1));

export function townShape(town: Town): TownShape {
  const { id, name, at, state, years, fields, colour, isReal, age } = town;
  return {
    id,
    name,
    state,
    colour,
    isReal,
    at: roundPointForStorage(at),
    years: Math.floor(years),
    fields: fields.map(roundForStorage),
    growth: fraction(age / TOWN_GROWS_FOR),
    opacity: fraction(ticksLeft(town) / FADE),
  };
}

export function townNameAt({ at }: TownShape, riverWidth: number, side: Side): Point {
  return towardSide(at, side, TOWN_NAME_OFFSET * riverWidth);
}

export function leveeShapes({ points, age, breach }: Levee): EarthworkShape[] {
  const pieces =
    breach === undefined
      ? [points]
      : [points.slice(0, Math.max(0, breach - BREACH_SIZE)), points.slice(breach + BREACH_SIZE + 1)];
  const [wear, opacity] = [fraction(age / LEVEE_LIFE), fraction(1 - (age - LEVEE_LIFE) / LEVEE_FADE)];
  return pieces.map((piece) => ({ kind: "levee", points: piece.map(roundPointForStorage), wear, opacity }));
}

export function ditchShape({ points, age }: Ditch): EarthworkShape {
  return {
    kind: "ditch",
    points: points.map(roundPointForStorage),
    wear: 0,
    opacity: fraction((DITCH_LIFE - age) / FADE),
  };
}

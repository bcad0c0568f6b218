import { ticks } from "../basics/ticks.ts";
import { clamp, type Point, roundForStorage, roundPointForStorage } from "../geometry/geometry.ts";
import { type Side, towardSide } from "../geometry/sides.ts";
import type { EarthworkShape, TownShape } from "../history/structure-shapes.ts";
import type { LandscapeContext } from "./context.ts";
import { DITCH_LIFE, type Earthwork } from "./earthworks.ts";
import { FULL_POPULATION, ticksLeft, type Town } from "./towns.ts";
import { Camera } from "../geometry/camera.ts";

/** A town's name stands clear of its houses, which reach this many widths, by this many of the picture's units. */
const TOWN_RADIUS = 1.4;
const TOWN_NAME_GAP = 1.6;

const FADE = ticks(3);

const fraction = (value: number): number => roundForStorage(clamp(value, 0, 1));

export function townShape(town: Town, landscape: LandscapeContext): TownShape {
  const { id, name, at, state, years, fields, colour, side, isReal, people } = town;
  return {
    id,
    name,
    state,
    colour,
    side,
    isReal,
    at: roundPointForStorage(at),
    years: Math.floor(years),
    fields: fields.map(roundForStorage),
    growth: fraction(people / FULL_POPULATION),
    waterMetres: roundForStorage(landscape.scale.height * landscape.depthAt(at)),
    opacity: fraction(ticksLeft(town) / FADE),
  };
}

/** In the picture. */
export function townNameAt({ at }: TownShape, riverWidth: number, side: Side, camera: Camera): Point {
  const scale = (camera.zoom * camera.cosTilt) / Math.max(camera.depthOf(...at), 0.1);
  return towardSide(camera.project(at), side, TOWN_NAME_GAP + TOWN_RADIUS * riverWidth * scale);
}

export function earthworkShape({ kind, points, age }: Earthwork): EarthworkShape {
  const opacity = kind === "ditch" ? fraction((3 * (DITCH_LIFE - age)) / DITCH_LIFE) : 1;
  return { kind, points: points.map(roundPointForStorage), opacity };
}

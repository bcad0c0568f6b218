import type { TownState } from "../events/events.ts";
import type { Point } from "../geometry/geometry.ts";

export interface TownShape {
  id: number;
  name: string;
  at: Point;
  state: TownState;
  years: number;
  fields: number[];
  colour?: number;
  isReal?: boolean;
  /** From 0 when it is founded, to 1 at its full size. */
  growth: number;
  opacity: number;
}

export interface EarthworkShape {
  kind: "levee" | "ditch";
  points: Point[];
  /** From 0 when it is new, to 1 when it fails. */
  wear: number;
  opacity: number;
}

/** Towns, levees and ditches as they are drawn. The archive stores this as JSON, so its keys cannot change. */
export interface StructureShapes {
  towns: TownShape[];
  earthworks: EarthworkShape[];
}

export const NO_STRUCTURES: StructureShapes = { towns: [], earthworks: [] };

import type { EarthworkKind, TownState } from "../events/events.ts";
import type { Point } from "../geometry/geometry.ts";

export interface TownShape {
  id: number;
  name: string;
  at: Point;
  state: TownState;
  years: number;
  fields: number[];
  colour?: number;
  side?: number;
  isReal?: boolean;
  /** Its people, as a share of a full-grown town's. */
  growth: number;
  /** The depth of water in its middle. */
  waterMetres: number;
  opacity: number;
}

export interface EarthworkShape {
  kind: EarthworkKind;
  points: Point[];
  opacity: number;
}

/** Towns and earthworks as they are drawn. The archive stores this as JSON, so its keys cannot change. */
export interface StructureShapes {
  towns: TownShape[];
  earthworks: EarthworkShape[];
}

export const NO_STRUCTURES: StructureShapes = { towns: [], earthworks: [] };

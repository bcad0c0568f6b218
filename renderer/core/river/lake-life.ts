import { smoothstep } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";

/** The stages of an oxbow lake, in ticks since its cutoff. */
export const LAKE_LIFE = {
  /** By this age the current in the loop has stopped. */
  stillAt: ticks(5),
  /** Until this age the lake is open to the river, and can draw it back. */
  openUntil: ticks(15),
  /** By this age clay has plugged the lake, and its bed resists erosion. */
  pluggedAt: ticks(30),
  /** At about this age silt has filled the deepest part. The ground says where there is water. */
  dryAt: ticks(170),
  /** By this age the clay has weathered into ordinary ground. */
  weatheredAt: ticks(240),
} as const;

/** 0 while a lake is open, rising to 1 once it is plugged. */
export function pluggedFraction(age: number): number {
  return smoothstep(LAKE_LIFE.openUntil, LAKE_LIFE.pluggedAt, age);
}

/** 1 while a lake's clay is at its hardest, falling to 0 as it weathers. */
export function clayStrength(age: number): number {
  return smoothstep(LAKE_LIFE.weatheredAt, LAKE_LIFE.weatheredAt / 2, age);
}

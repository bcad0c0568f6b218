import type { Settings } from "#config/settings.ts";
import type { Point } from "../geometry/geometry.ts";
import type { World } from "../geometry/world.ts";
import type { Meander } from "../river/meander.ts";

/** A river's first centreline and its width, in world units. With no points, the river starts straight. */
export interface StartingCourse {
  width: number;
  points: Point[];
}

/** How the show builds and tunes one kind of river. */
export interface RiverModel {
  build(world: World, seed: string, start: StartingCourse): Meander;
  /** Applies the settings, the pace (1 is normal) and the flood level to a running river. */
  tune(river: Meander, world: World, settings: Settings["river"], pace: number, flood: number): void;
  /** How much the pace rises for each second that a straight river has gone without a cutoff. */
  boostPerSecond: number;
  hasLand: boolean;
}

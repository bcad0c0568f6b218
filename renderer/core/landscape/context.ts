import type { Settings } from "#config/settings.ts";
import type { EventBody } from "../events/events.ts";
import type { Point, Rectangle } from "../geometry/geometry.ts";
import type { World } from "../geometry/world.ts";
import type { Ground } from "../ground/ground.ts";
import type { Scale } from "../ground/heights.ts";
import type { Meander } from "../river/meander.ts";

/** What the parts of a landscape may see of it. */
export interface LandscapeContext {
  readonly tick: number;
  readonly settings: Settings;
  readonly river: Meander;
  readonly world: World;
  /** The part of the picture that is on screen, which is also the part of the world that an overview shows. */
  readonly picture: Rectangle;
  /** The river years that the latest tick took. Durations add this up, since a setting can rescale the years. */
  readonly yearsInTick: number;
  readonly isRealRiver: boolean;
  /** Whether towns appear by themselves. */
  readonly foundsTowns: boolean;
  /** Undefined for `classic`. */
  readonly ground: Ground | undefined;
  readonly scale: Scale;
  readonly isFlooding: boolean;
  /** Of any water at a place, in the model's metres. */
  depthAt(at: Point): number;
  emit(event: EventBody): void;
}

import type { Settings } from "#config/settings.ts";
import type { EventBody } from "../events/events.ts";
import type { Rectangle } from "../geometry/geometry.ts";
import type { World } from "../geometry/world.ts";
import type { Meander } from "../river/meander.ts";

/** What the parts of a landscape may see of it. */
export interface LandscapeContext {
  readonly tick: number;
  readonly settings: Settings;
  readonly river: Meander;
  readonly world: World;
  /** The part of the world that is on screen. */
  readonly picture: Rectangle;
  /** The river years that the latest tick took. Durations add this up, since a setting can rescale the years. */
  readonly yearsInTick: number;
  readonly isRealRiver: boolean;
  emit(event: EventBody): void;
}

import type { Settings } from "../../../config/settings.ts";
import type { EventBody } from "../events/events.ts";
import type { Rectangle } from "../geometry/geometry.ts";
import type { Meander } from "../river/meander.ts";
import type { TrayButton } from "./trays.ts";
import type { World } from "../geometry/world.ts";
import type { RecentHistory } from "../history/recent-history.ts";

/** What the parts of a running show may see of it. */
export interface ShowContext {
  readonly tick: number;
  readonly paused: boolean;
  /** River years since this river began. */
  readonly years: number;
  /** The river years that the latest tick took. Durations add this up, since a setting can rescale `years`. */
  readonly yearsInTick: number;
  readonly settings: Settings;
  readonly river: Meander;
  readonly world: World;
  /** The part of the world that is on screen. */
  readonly picture: Rectangle;
  readonly trays: readonly TrayButton[];
  readonly isRealRiver: boolean;
  readonly language: string;
  readonly recorder: { readonly history: RecentHistory };
  emit(event: EventBody): void;
}

import type { Settings } from "#config/settings.ts";
import type { EventBody } from "../events/events.ts";
import type { RecentHistory } from "../history/recent-history.ts";
import type { Camera } from "../geometry/camera.ts";
import type { Landscape } from "../landscape/landscape.ts";
import type { Meander } from "../river/meander.ts";

/** What a lesson, a programme or a performer changes. The show works it out from them, and nothing writes to it. */
export interface Overrides {
  /** Multiplies the pace. */
  speed: number;
  schedulesFloods: boolean;
  holdsFlood: boolean;
  /** Whether the hand, and lines that nobody has called for, are kept back. */
  isQuiet: boolean;
  /** The story and the inviting hand. */
  showsCaptions: boolean;
  /** Whether the show chooses features to label. */
  namesFeatures: boolean;
  /** In place of `look.speed`. */
  showsSpeed?: boolean;
}

/** What the parts of a running show may see of it. */
export interface ShowContext {
  readonly tick: number;
  readonly paused: boolean;
  readonly settings: Settings;
  readonly overrides: Overrides;
  readonly landscape: Landscape;
  readonly river: Meander;
  readonly camera: Camera;
  readonly history: RecentHistory;
  /** While a touch's event is being read, these are still the ticks from before it. */
  readonly lastTouch: Readonly<Record<"any" | "bend" | "held", number>>;
  /** Cutoffs inside the world, over all its rivers. */
  readonly cutoffs: number;
  readonly language: string;
  startFlood(): void;
  emit(event: EventBody): void;
}

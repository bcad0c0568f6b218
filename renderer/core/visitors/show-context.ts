import type { Settings } from "#config/settings.ts";
import type { EventBody, Tool } from "../events/events.ts";
import type { RecentHistory } from "../history/recent-history.ts";
import type { Camera } from "../geometry/camera.ts";
import type { Landscape } from "../landscape/landscape.ts";
import type { Meander } from "../river/meander.ts";
import type { Side } from "../geometry/sides.ts";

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
  /** That one, and then each "what if". Whatever is done to the river is done to all of them. */
  readonly landscapes: readonly Landscape[];
  readonly river: Meander;
  readonly camera: Camera;
  readonly history: RecentHistory;
  /** While a touch's event is being read, these are still the ticks from before it. */
  readonly lastTouch: Readonly<Record<"any" | "bend" | "held" | "stroke", number>>;
  /** Cutoffs inside the world, over all its rivers. */
  readonly cutoffs: number;
  readonly language: string;
  startFlood(): void;
  /** A visitor's flood, which waits until the years have run for a while since the last. */
  requestFlood(): void;
  returnToToday(): void;
  /** Whether someone at a side has that tool in hand, or has just tapped it. */
  holdsTool(tool: Tool, side: Side): boolean;
  emit(event: EventBody): void;
}

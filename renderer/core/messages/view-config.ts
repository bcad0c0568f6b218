import type { Projection } from "#config/screen-schema.ts";
import type { Rectangle } from "../geometry/geometry.ts";
import type { Position } from "../geometry/world.ts";

/** Which part of the whole picture a view shows. */
export interface Placement {
  /** The whole picture's aspect ratio, if the picture spans several views. */
  aspect?: number;
  /** As fractions of the whole picture. */
  part: Rectangle;
  /** Degrees clockwise. */
  rotate: number;
  /** Whether the captions, the legend and the buttons are on this view. */
  showsText: boolean;
  /** Undefined for a picture that is neither blended nor pinned. */
  projection?: Projection;
}

export const WHOLE_PICTURE: Placement = { part: [0, 0, 1, 1], rotate: 0, showsText: true };

/** The grid names the display. The others are flat, for judging a blend. */
export const TEST_PATTERNS = ["grid", "white", "grey", "black"] as const;
export type TestPatternName = (typeof TEST_PATTERNS)[number];

/** What the main process tells a view to show, besides the river. */
export interface ViewConfig {
  /** Without one, the view stays black. */
  placement?: Placement;
  background: string;
  /** The fraction of the display's resolution to draw at. */
  scale: number;
  showsCursor: boolean;
  testPattern?: { name: TestPatternName; number: number; id: number; label: string; geometry: string };
  calibrationTarget?: Position;
  notice?: string;
}

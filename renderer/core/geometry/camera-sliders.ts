// The zoom and the tilt that the presenter's page and the web page offer.

import { clamp } from "./geometry.ts";
import type { Pose } from "./camera.ts";
import type { Position } from "./world.ts";

/** In widths. */
const CLOSEST = 8;
/** In degrees. It is enough to see the horizon. */
export const SLIDER_TILT = 80;

/** From 0 for the whole world to 1 for the closest view. */
export function zoomOf({ widths }: Pose, wholeWidths: number): number {
  return clamp(Math.log(widths / wholeWidths) / Math.log(CLOSEST / wholeWidths), 0, 1);
}

/** The pose at another zoom. It looks as near to `toward` as it can without leaving the world, so 0 is the whole of it. */
export function withZoom(pose: Pose, zoom: number, wholeWidths: number, toward: Position = pose): Pose {
  const share = (CLOSEST / wholeWidths) ** clamp(zoom, 0, 1);
  const inside = (fraction: number): number => clamp(fraction, share / 2, 1 - share / 2);
  return { ...pose, x: inside(toward.x), y: inside(toward.y), widths: share * wholeWidths };
}

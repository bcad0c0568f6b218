import type { TrackerSettings } from "../../../../config/controller-schemas.ts";
import { toSquare } from "../../../../renderer/core/geometry/homography.ts";
import { clamp, type Point } from "../../../../renderer/core/geometry/geometry.ts";
import { pointAt } from "../../../../renderer/core/geometry/world.ts";
import { flipAxes } from "../flip-axes.ts";

/** A camera sees a little past the picture. A contact further out than this is on the table's rim, and is ignored. */
const EDGE_TOLERANCE = 0.02;

/**
 * Converts a tracker's point to a position in the whole picture, or undefined if it is outside. `corners` replaces the
 * flips.
 */
export function toPicturePosition(settings: TrackerSettings, point: Point): { x: number; y: number } | undefined {
  const [u, v] = settings.corners ? toSquare(point, settings.corners) : flipAxes(point, settings);
  if (!(Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) <= 0.5 + EDGE_TOLERANCE)) return undefined;
  const [x, y] = pointAt(settings.area, clamp(u, 0, 1), clamp(v, 0, 1));
  return { x, y };
}

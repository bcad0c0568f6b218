// A line's shape as a chain code: a walk of equal steps, with one byte for the heading of each.
import { clamp, type Point } from "../geometry/geometry.ts";
import { headingBetween, lengthOf, moved, resampled, subdivided } from "../geometry/polyline.ts";

/** Two bytes hold the length of a step, in this many widths. */
const STEP_UNIT = 1 / 2048;
const HEADING_UNIT = (2 * Math.PI) / 256;

export function encodeShape(line: Point[], steps: number): number[] {
  const [start, ...targets] = resampled(line, steps);
  const step = clamp(Math.round(lengthOf([start, ...targets]) / steps / STEP_UNIT), 0, 0xffff);
  let at = start;
  const headings = targets.map((target) => {
    // Each step aims from where the decoder will be, so that rounding errors do not add up.
    const heading = Math.round(headingBetween(at, target) / HEADING_UNIT) & 0xff;
    at = moved(at, heading * HEADING_UNIT, step * STEP_UNIT);
    return heading;
  });
  return [step >> 8, step & 0xff, ...headings];
}

/** A smooth line that starts at the origin. */
export function decodeShape([high, low, ...headings]: Uint8Array): Point[] {
  const step = Math.max(1, (high << 8) | low) * STEP_UNIT;
  const walk: Point[] = [[0, 0]];
  for (const heading of headings) walk.push(moved(walk.at(-1)!, heading * HEADING_UNIT, step));
  return subdivided(subdivided(walk));
}

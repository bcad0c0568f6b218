import type { RibbonPath } from "../models/ribbon.ts";
import { clamp, norm, type Point, smoothstep } from "../geometry/geometry.ts";
import { SpatialHash } from "../geometry/spatial-hash.ts";

/** In widths. Scars overlap, so a point with no partner this near is on a loop that has been cut off. */
const MAX_MOVE = 1.2;

/** The point nearest to (x, y) on the segment that starts at `index`. */
function nearestOnSegment(path: RibbonPath, index: number, x: number, y: number): Point {
  const startX = path.x[index];
  const startY = path.y[index];
  const dx = path.x[index + 1] - startX;
  const dy = path.y[index + 1] - startY;
  const along = clamp(((x - startX) * dx + (y - startY) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return [startX + along * dx, startY + along * dy];
}

/** Moves each point of one path part of the way to another. Scars are a second apart, and this fills in the frames between. */
export function pathBetween(from: RibbonPath, to: RibbonPath, fraction: number, width: number): RibbonPath {
  const maxMove = MAX_MOVE * width;
  const segments = new SpatialHash();
  segments.reset(to.count, maxMove);
  for (let i = 0; i < to.count - 1; i++) segments.add(i, to.x[i], to.y[i]);
  const x = Float32Array.from(from.x);
  const y = Float32Array.from(from.y);
  for (let i = 0; i < from.count; i++) {
    let partner: Point = [x[i], y[i]];
    let least = maxMove;
    for (let k = segments.near(x[i], y[i]) - 1; k >= 0; k--) {
      const candidate = nearestOnSegment(to, segments.found[k], x[i], y[i]);
      const distance = norm(candidate[0] - x[i], candidate[1] - y[i]);
      if (distance >= least) continue;
      least = distance;
      partner = candidate;
    }
    // The pull fades toward the limit, so that the line has no kink where a loop was cut off.
    const share = fraction * smoothstep(maxMove, 0.65 * maxMove, least);
    x[i] += share * (partner[0] - x[i]);
    y[i] += share * (partner[1] - y[i]);
  }
  return { ...from, x, y };
}

import type { Channel } from "./channel.ts";
import { distance, norm, type Point, smoothstep } from "../geometry/geometry.ts";

/** Ground that cannot be eroded. */
export interface Rock {
  at: Point;
  radius: number;
}

/** A gentle push starts this many widths from a large rock, so that the river curves round it smoothly. */
const AVOID_MARGIN = 2;
/** The fastest that the gentle push moves the river, in widths per step. */
const MAX_PUSH = 0.2;
/** The centreline is never left closer to a rock than this many widths, however hard it is driven. */
const CLEARANCE = 0.55;
/** In widths. A rock that is set down on the river moves it aside over a few steps. */
const MAX_CORRECTION = 1;

/** Pushes the channel away from the rocks. Returns the farthest that any point moved. */
export function pushOutOfRocks(channel: Channel, rocks: readonly Rock[], width: number, gently = true): number {
  const { x, y, count, spacing } = channel;
  let farthest = 0;
  for (const { at, radius } of rocks) {
    const bank = radius + 0.7 * width;
    const range = bank + Math.min(AVOID_MARGIN * width, 2 * radius);
    for (let i = 0; i < count; i++) {
      const awayX = x[i] - at[0];
      const awayY = y[i] - at[1];
      const away = norm(awayX, awayY);
      if (away > range) {
        // The next points cannot be in range yet, even if the line is stretched to twice its spacing.
        i += Math.floor((away - range) / (2 * spacing));
        continue;
      }
      const push = gently ? MAX_PUSH * width * smoothstep(range, bank - width, away) ** 2 : 0;
      const step = Math.max(push, Math.min(radius + CLEARANCE * width - away, MAX_CORRECTION * width));
      // For a rock exactly on the centreline, "away" would point along the river. A small bias to the left picks a
      // side.
      const [leftX, leftY] = channel.normal(i);
      const pushX = awayX + 0.05 * width * leftX;
      const pushY = awayY + 0.05 * width * leftY;
      const length = norm(pushX, pushY) || 1;
      x[i] += (step * pushX) / length;
      y[i] += (step * pushY) / length;
      farthest = Math.max(farthest, step);
    }
  }
  return farthest;
}

/** Whether a new stretch of river could follow this path. */
export function isClearOfRocks(path: readonly Point[], rocks: readonly Rock[], width: number): boolean {
  return rocks.every(({ at, radius }) => path.every((point) => distance(point, at) > radius + width / 4));
}

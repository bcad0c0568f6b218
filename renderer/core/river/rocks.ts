import type { Channel } from "./channel.ts";
import { norm, type Point, smoothstep } from "./geometry.ts";

/** Ground that cannot be eroded. */
export interface Rock {
  at: Point;
  radius: number;
}

/** The push starts this many widths from a rock, so that the river curves round it smoothly. */
const AVOID_MARGIN = 2;
/** The fastest that a rock moves the river, in widths per step. */
const MAX_PUSH = 0.2;

/** Pushes the channel away from the rocks. Returns the farthest that any point moved. */
export function pushOutOfRocks(channel: Channel, rocks: readonly Rock[], width: number): number {
  const { x, y, count } = channel;
  let farthest = 0;
  for (const { at, radius } of rocks) {
    const bank = radius + 0.7 * width;
    const range = bank + AVOID_MARGIN * width;
    for (let i = 0; i < count; i++) {
      const [awayX, awayY] = [x[i] - at[0], y[i] - at[1]];
      if (Math.abs(awayX) > range || Math.abs(awayY) > range) continue;
      const distance = norm(awayX, awayY);
      const step = MAX_PUSH * width * smoothstep(range, bank - width, distance) ** 2;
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

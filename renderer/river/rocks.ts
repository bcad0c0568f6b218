import type { Channel } from "./channel.ts";
import { norm, type Point, smoothstep } from "./geometry.ts";

/** Ground that cannot be eroded. */
export interface Rock {
  at: Point;
  radius: number;
}

/** The river is turned aside from this many widths off, so that it curves round a rock and does not dent. */
const CUSHION = 2;
/** The fastest that a rock moves the river, in widths per step. */
const SHOULDER = 0.2;

/** Moves the channel out of the rocks and their cushions. Returns the farthest that any point went. */
export function shoulderAside(channel: Channel, rocks: readonly Rock[], width: number): number {
  const { x, y, count } = channel;
  let farthest = 0;
  for (const { at, radius } of rocks) {
    const bank = radius + 0.7 * width;
    const reach = bank + CUSHION * width;
    for (let i = 0; i < count; i++) {
      const [awayX, awayY] = [x[i] - at[0], y[i] - at[1]];
      if (Math.abs(awayX) > reach || Math.abs(awayY) > reach) continue;
      const distance = norm(awayX, awayY);
      const step = SHOULDER * width * smoothstep(reach, bank - width, distance) ** 2;
      // Dead on the centreline, "away" is along the river. So a little to its left decides it.
      const [leftX, leftY] = channel.normal(i);
      const [pushX, pushY] = [awayX + 0.05 * width * leftX, awayY + 0.05 * width * leftY];
      const length = norm(pushX, pushY) || 1;
      x[i] += (step * pushX) / length;
      y[i] += (step * pushY) / length;
      farthest = Math.max(farthest, step);
    }
  }
  return farthest;
}

import { CLAY_STEPS, Ground, HEIGHT_STEPS, YOUTH_STEPS } from "./ground.ts";

/** A keyframe's heights are in steps of this many metres, and its shares in so many steps. They are part of the archive's format. */
const METRES_PER_STEP = 0.1;
const SHARE_STEPS = 31;

/** The ground at one moment, rounded for the history. `Ground` explains the arrays. */
export interface GroundKeyframe {
  aspect: number;
  riverWidth: number;
  height: Int16Array;
  youth: Uint8Array;
  clay: Uint8Array;
}

function rescaled<Target extends Int16Array | Uint8Array>(
  values: Int16Array | Uint8Array,
  factor: number,
  target: Target,
): Target {
  for (let i = 0; i < values.length; i++) target[i] = Math.round(values[i] * factor);
  return target;
}

export function keyframeOf({ state: { aspect, riverWidth, height, youth, clay } }: Ground): GroundKeyframe {
  return {
    aspect,
    riverWidth,
    height: rescaled(height, 1 / (HEIGHT_STEPS * METRES_PER_STEP), new Int16Array(height.length)),
    youth: rescaled(youth, SHARE_STEPS / YOUTH_STEPS, new Uint8Array(youth.length)),
    clay: rescaled(clay, SHARE_STEPS / CLAY_STEPS, new Uint8Array(clay.length)),
  };
}

export function groundOf({ aspect, riverWidth, height, youth, clay }: GroundKeyframe): Ground {
  return new Ground({
    aspect,
    riverWidth,
    seconds: 0,
    height: rescaled(height, HEIGHT_STEPS * METRES_PER_STEP, new Int16Array(height.length)),
    youth: rescaled(youth, YOUTH_STEPS / SHARE_STEPS, new Int16Array(youth.length)),
    clay: rescaled(clay, CLAY_STEPS / SHARE_STEPS, new Uint8Array(clay.length)),
  });
}

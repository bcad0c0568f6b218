import type { LookName } from "#config/look-colours.ts";
import type { Settings } from "#config/settings.ts";
import { overview, type Pose } from "../geometry/camera.ts";
import type { Rectangle } from "../geometry/geometry.ts";

/** `survey` is a flat sheet, so it is never tilted. `classic` is always seen whole. */
export function allowedPose(pose: Pose, look: LookName, world: Rectangle, riverWidth: number): Pose {
  return look === "classic" ? overview(world, riverWidth) : look === "survey" ? { ...pose, tilt: 0 } : pose;
}

/** Where the camera is until it is sent elsewhere. */
export function restingPose(world: Rectangle, riverWidth: number, zoom = 1): Pose {
  const whole = overview(world, riverWidth);
  return { ...whole, widths: whole.widths / zoom };
}

export function restingZoom({ river }: Settings): number {
  return river.centerline ? river.zoom : 1;
}

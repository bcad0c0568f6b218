import { z } from "zod";
import { type Pose, poseSchema } from "./camera.ts";
import { clamp } from "./geometry.ts";

/** A real river's own width can take the whole valley outside the limits that a command has. */
export const anyPoseSchema = poseSchema.extend({ widths: z.number().positive() });

/** `age` and `length` are in ticks. */
export interface CameraMove {
  from: Pose;
  to: Pose;
  age: number;
  length: number;
}

export const restingAt = (pose: Pose): CameraMove => ({ from: pose, to: pose, age: 0, length: 0 });

/** In degrees clockwise, from one heading to another. */
export function shortestTurn(from: number, to: number): number {
  return to - from - 360 * Math.round((to - from) / 360);
}

/** The pose so many ticks from now. A move starts and ends gently, and turns the short way round. */
export function poseOf({ from, to, age, length }: CameraMove, later = 0): Pose {
  if (age + later >= length) return to;
  const time = clamp((age + later) / length, 0, 1);
  const done = time ** 3 * (10 - 15 * time + 6 * time * time);
  const widths = from.widths * (to.widths / from.widths) ** done;
  // Most of the way is covered while the camera is high, so that the land crosses the picture at an even speed.
  const travelled =
    Math.abs(to.widths - from.widths) < 1e-6 ? done : (widths - from.widths) / (to.widths - from.widths);
  return {
    x: from.x + travelled * (to.x - from.x),
    y: from.y + travelled * (to.y - from.y),
    widths,
    tilt: from.tilt + done * (to.tilt - from.tilt),
    heading: from.heading + done * shortestTurn(from.heading, to.heading),
  };
}

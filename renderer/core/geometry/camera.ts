// A camera that never rolls, over flat land. So a point of the world and a point of the picture each fix the other.
//
// The picture's points are in the units and axes that the world has when it is seen whole from above. So in that view the
// two are the same, and what belongs to the screen, such as a tray, keeps its place in any other.

import { z } from "zod";
import { between, fraction } from "#config/schemas.ts";
import { clamp, contains, expand, type Point, type Rectangle } from "./geometry.ts";
import { fractionsOf, pointAt, type Position } from "./world.ts";

export const MIN_WIDTHS = 4;
export const MAX_WIDTHS = 1000;
export const MAX_TILT = 85;
/** As a multiple of the square root of the picture's area. A 16:9 picture is then 52° across, and has a horizon from a tilt of 75°. */
const FOCAL_LENGTH = 1.35;
/** In world units. Haze hides most of the land this far beyond the target, and all of it at a few times that distance. */
const HAZE_BEYOND_TARGET = 125;
const HIDDEN_AFTER_HAZES = 3;
const RADIANS = Math.PI / 180;

/**
 * Where a camera looks: at a point in fractions of the world, with so many river widths across the picture. `tilt` is in
 * degrees from straight down, and `heading` in degrees clockwise.
 */
export const poseSchema = z.object({
  x: fraction,
  y: fraction,
  widths: between(MIN_WIDTHS, MAX_WIDTHS),
  tilt: between(0, MAX_TILT),
  heading: between(-3600, 3600),
});
export type Pose = z.output<typeof poseSchema>;

/** The whole world, from above. */
export function overview([left, , right]: Rectangle, riverWidth: number): Pose {
  return { x: 0.5, y: 0.5, widths: (right - left) / riverWidth, tilt: 0, heading: 0 };
}

/** Converts between the world and the picture, for shaders, labels, touches and sound alike. */
export class Camera {
  readonly target: Point;
  /** The picture's units for each of the world's, at the target. */
  readonly zoom: number;
  /** Up the picture, along the ground. */
  readonly forward: Point;
  readonly sinTilt: number;
  readonly cosTilt: number;
  /** From the eye to the target, in world units. */
  readonly distance: number;
  readonly focalLength: number;

  /** `frame` is the rectangle of the whole picture, if that has another shape than the world. */
  constructor(
    readonly pose: Pose,
    readonly world: Rectangle,
    riverWidth: number,
    readonly frame = world,
  ) {
    this.target = pointAt(world, pose.x, pose.y);
    this.zoom = overview(frame, riverWidth).widths / pose.widths;
    this.forward = [Math.sin(RADIANS * pose.heading), -Math.cos(RADIANS * pose.heading)];
    this.sinTilt = Math.sin(RADIANS * pose.tilt);
    this.cosTilt = Math.cos(RADIANS * pose.tilt);
    this.focalLength = FOCAL_LENGTH * 2 * Math.sqrt(frame[2] * frame[3]);
    this.distance = this.focalLength / this.zoom;
  }

  /** Its place over the world, and its height. */
  get eye(): [x: number, y: number, height: number] {
    const { target, forward, distance } = this;
    const back = distance * this.sinTilt;
    return [target[0] - back * forward[0], target[1] - back * forward[1], distance * this.cosTilt];
  }

  get hazeDistance(): number {
    return this.distance + HAZE_BEYOND_TARGET;
  }

  /** The picture's y above which there is only haze and sky. It is -Infinity from straight above. */
  get farRow(): number {
    const nearness = this.distance / (HIDDEN_AFTER_HAZES * this.hazeDistance);
    return ((nearness - 1) * this.focalLength * this.cosTilt) / this.sinTilt;
  }

  /** How far off a place is, as a multiple of the target's distance. It is negative behind the camera. */
  depthOf(x: number, y: number): number {
    const { target, forward } = this;
    return 1 + (((x - target[0]) * forward[0] + (y - target[1]) * forward[1]) * this.sinTilt) / this.distance;
  }

  /** The same, for the ground in one row of the picture. */
  depthOfRow(y: number): number {
    return 1 / (1 + (Math.max(y, this.farRow) * this.sinTilt) / (this.cosTilt * this.focalLength));
  }

  /** From the world to the picture. What is behind the camera goes far below the picture. */
  project([x, y]: Readonly<Point>): Point {
    const [forwardX, forwardY] = this.forward;
    const [east, south] = [x - this.target[0], y - this.target[1]];
    const scale = this.zoom / Math.max(this.depthOf(x, y), 1e-3);
    return [scale * (south * forwardX - east * forwardY), -scale * this.cosTilt * (east * forwardX + south * forwardY)];
  }

  /** From the picture to the world. The sky gives the furthest land below it. */
  unproject([x, y]: Readonly<Point>): Point {
    const [forwardX, forwardY] = this.forward;
    const scale = this.depthOfRow(y) / this.zoom;
    const [right, ahead] = [x * scale, (-Math.max(y, this.farRow) * scale) / this.cosTilt];
    return [this.target[0] + ahead * forwardX - right * forwardY, this.target[1] + ahead * forwardY + right * forwardX];
  }

  /** The place that a position in the picture shows, or the nearest one in the world. */
  placeAt({ x, y }: Position): Point {
    const [left, top, right, bottom] = this.world;
    const [east, south] = this.unproject(pointAt(this.frame, x, y));
    return [clamp(east, left, right), clamp(south, top, bottom)];
  }

  /** The position in the picture of a place, or the nearest one on its edge. */
  positionOf(place: Readonly<Point>): Position {
    const { x, y } = fractionsOf(this.frame, this.project(place));
    return { x: clamp(x, 0, 1), y: clamp(y, 0, 1) };
  }

  /** Whether a place is inside a rectangle of the picture, by at least `margin` of the picture's units. */
  shows(place: Readonly<Point>, picture = this.frame, margin = 0): boolean {
    return contains(expand(picture, -margin), ...this.project(place));
  }
}

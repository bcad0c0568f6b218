import type { Point } from "../geometry/geometry.ts";

/** How a real river's course, which is in widths east and south, lies in the world. It is never mirrored. */
export interface CoursePlacement {
  /** The point of the course that is at the world's origin. */
  centre: Point;
  /** How far the course is turned clockwise, in radians. So it is also the direction of north, from straight up. */
  angle: number;
  /** The river's width, in world units. */
  scale: number;
}

function rotated([x, y]: Point, angle: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export function toWorld({ centre, angle, scale }: CoursePlacement, [east, south]: Point): Point {
  return rotated([(east - centre[0]) * scale, (south - centre[1]) * scale], angle);
}

export function toCourse({ centre, angle, scale }: CoursePlacement, point: Point): Point {
  const [east, south] = rotated(point, -angle);
  return [centre[0] + east / scale, centre[1] + south / scale];
}

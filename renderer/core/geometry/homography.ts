import type { Point } from "./geometry.ts";

export const UNIT_SQUARE: readonly Point[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** The two perspective terms of the homography that maps the unit square onto four corners. */
function perspectiveOf([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: readonly Point[]): Point {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const corner = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  return [(skewX * (y3 - y2) - (x3 - x2) * skewY) / corner, ((x1 - x2) * skewY - skewX * (y1 - y2)) / corner];
}

/** Maps a point of the unit square by that homography. */
export function fromSquare([u, v]: Point, corners: readonly Point[]): Point {
  const [g, h] = perspectiveOf(corners);
  const [origin, right, , down] = corners;
  const along = (axis: number): number =>
    (1 - u - v) * origin[axis] + u * (1 + g) * right[axis] + v * (1 + h) * down[axis];
  return [along(0) / (1 + g * u + h * v), along(1) / (1 + g * u + h * v)];
}

/** The reverse of `fromSquare`. */
export function toSquare([x, y]: Point, corners: readonly Point[]): Point {
  const [g, h] = perspectiveOf(corners);
  const [[x0, y0], [x1, y1], , [x3, y3]] = corners;
  // The square's u and v satisfy a·u + b·v = x − x0 and c·u + d·v = y − y0.
  const a = x1 - x0 + g * (x1 - x);
  const b = x3 - x0 + h * (x3 - x);
  const c = y1 - y0 + g * (y1 - y);
  const d = y3 - y0 + h * (y3 - y);
  return [((x - x0) * d - b * (y - y0)) / (a * d - b * c), (a * (y - y0) - c * (x - x0)) / (a * d - b * c)];
}

/** The homography as a 3×3 matrix, column by column. */
export function homographyMatrix(corners: readonly Point[]): number[] {
  const [g, h] = perspectiveOf(corners);
  const [[x0, y0], [x1, y1], , [x3, y3]] = corners;
  return [(1 + g) * x1 - x0, (1 + g) * y1 - y0, g, (1 + h) * x3 - x0, (1 + h) * y3 - y0, h, x0, y0, 1];
}

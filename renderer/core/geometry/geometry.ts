export type Point = [x: number, y: number];
export type Rectangle = [left: number, top: number, right: number, bottom: number];

export function clamp(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value;
}

export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

export function gaussian(distance: number, sigma: number): number {
  return Math.exp((-0.5 * distance * distance) / (sigma * sigma));
}

/** Math.hypot guards against overflow, which makes it several times slower. */
export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: Readonly<Point>, b: Readonly<Point>): number {
  return norm(b[0] - a[0], b[1] - a[1]);
}

/** The point a fraction of the way from `a` to `b`. */
export function pointBetween(a: Readonly<Point>, b: Readonly<Point>, fraction: number): Point {
  return [a[0] + fraction * (b[0] - a[0]), a[1] + fraction * (b[1] - a[1])];
}

/** Evenly spaced points after `from`, up to and including `to`, no more than `spacing` apart. */
export function pointsToward(from: Readonly<Point>, to: Readonly<Point>, spacing: number): Point[] {
  const length = Math.ceil(distance(from, to) / spacing);
  return Array.from({ length }, (_, i) => pointBetween(from, to, (i + 1) / length));
}

export function boundsOf(points: readonly Readonly<Point>[]): Rectangle {
  const bounds: Rectangle = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    bounds[0] = Math.min(bounds[0], x);
    bounds[1] = Math.min(bounds[1], y);
    bounds[2] = Math.max(bounds[2], x);
    bounds[3] = Math.max(bounds[3], y);
  }
  return bounds;
}

export function contains([left, top, right, bottom]: Rectangle, x: number, y: number): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function expand([left, top, right, bottom]: Rectangle, margin: number): Rectangle {
  return [left - margin, top - margin, right + margin, bottom + margin];
}

/** For numbers that are stored as JSON. Hundredths of a world unit are fine enough, and keep the text short. */
export function roundForStorage(value: number): number {
  return Math.round(value * 100) / 100;
}

export function roundPointForStorage([x, y]: Point): Point {
  return [roundForStorage(x), roundForStorage(y)];
}

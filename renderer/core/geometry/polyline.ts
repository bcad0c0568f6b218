import { distance, type Point, pointBetween } from "./geometry.ts";

/** In radians, clockwise on the screen from the x axis. */
export function headingBetween(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function moved([x, y]: Point, heading: number, length: number): Point {
  return [x + length * Math.cos(heading), y + length * Math.sin(heading)];
}

export function lengthOf(line: readonly Point[]): number {
  return line.slice(1).reduce((sum, point, i) => sum + distance(line[i], point), 0);
}

/** The same line as `steps + 1` evenly spaced points. */
export function resampled(line: Point[], steps: number): Point[] {
  const spacing = lengthOf(line) / steps;
  let segment = 0;
  let segmentStart = 0;
  const segmentLength = (): number => distance(line[segment], line[segment + 1]);
  return Array.from({ length: steps + 1 }, (_, i) => {
    while (segment < line.length - 2 && segmentStart + segmentLength() < i * spacing) {
      segmentStart += segmentLength();
      segment++;
    }
    return pointBetween(line[segment], line[segment + 1], (i * spacing - segmentStart) / (segmentLength() || 1));
  });
}

/** Adds a point between each pair, on the cubic through their neighbours (four-point subdivision). */
export function subdivided(line: Point[]): Point[] {
  const beyond = (end: Point, next: Point): Point => pointBetween(next, end, 2);
  const padded = [beyond(line[0], line[1]), ...line, beyond(line.at(-1)!, line.at(-2)!)];
  const rest = line.slice(1).flatMap((_, i) => {
    const [before, from, to, after] = padded.slice(i, i + 4);
    return [pointBetween(pointBetween(before, after, 0.5), pointBetween(from, to, 0.5), 9 / 8), to];
  });
  return [line[0], ...rest];
}

/** Moves each point toward the middle of its neighbours, `passes` times. The ends stay. */
export function smoothed(line: Point[], passes: number): Point[] {
  const result = line.map((point): Point => [...point]);
  for (let pass = 0; pass < passes; pass++)
    for (let i = 1; i < result.length - 1; i++) result[i] = pointBetween(result[i - 1], result[i + 1], 0.5);
  return result;
}

/** The distance to the line's nearest point, which is close enough where the points are dense. */
export function distanceToLine(point: Point, line: readonly Point[]): number {
  return line.reduce((least, other) => Math.min(least, distance(point, other)), Infinity);
}

/** The polygon around a line. `halfWidthAt` takes the index of a point. */
export function outlineOf(line: Point[], halfWidthAt: (index: number) => number): Point[] {
  const bank = (side: number): Point[] =>
    line.map((point, i) => {
      const heading = headingBetween(line[i - 1] ?? point, line[i + 1] ?? point);
      return moved(point, heading + (side * Math.PI) / 2, halfWidthAt(i));
    });
  return [...bank(1), ...bank(-1).toReversed()];
}

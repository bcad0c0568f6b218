import { norm, type Point, pointBetween } from "#core/geometry/geometry.ts";

const METRES_PER_DEGREE = 111_195;

/** Metres east and north from one point to another near it. */
export type Offset = (from: Point, to: Point) => Point;

/** Brings a difference of longitude into -180 to 180, for rivers that cross the date line. */
const wrapLongitude = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

const offsetInMetres: Offset = (from, to) => [to[0] - from[0], to[1] - from[1]];
const offsetInDegrees: Offset = ([fromLongitude, fromLatitude], [longitude, latitude]) => [
  wrapLongitude(longitude - fromLongitude) * METRES_PER_DEGREE * Math.cos(((fromLatitude + latitude) * Math.PI) / 360),
  (latitude - fromLatitude) * METRES_PER_DEGREE,
];

/** Measures on a map, to within 1%. That is enough to choose a river and a reach, before they have a projection. */
export class Ruler {
  readonly offset: Offset;

  constructor(private readonly inDegrees: boolean) {
    this.offset = inDegrees ? offsetInDegrees : offsetInMetres;
  }

  metres(from: Point, to: Point): number {
    const [east, north] = this.offset(from, to);
    return norm(east, north);
  }

  /** How far along a line each of its points is. */
  distancesAlong(line: Point[]): number[] {
    let along = 0;
    return line.map((point, i) => (along += i > 0 ? this.metres(line[i - 1], point) : 0));
  }

  length(line: Point[]): number {
    return this.distancesAlong(line).at(-1) ?? 0;
  }

  /** The index of the line's point that is nearest to `point`, and its distance. */
  nearest(line: Point[], point: Point): { index: number; metres: number } {
    let best = { index: 0, metres: Infinity };
    for (const [index, other] of line.entries()) {
      const metres = this.metres(point, other);
      if (metres < best.metres) best = { index, metres };
    }
    return best;
  }

  /** The point this far along a line, given its `distancesAlong`. */
  pointAlong(line: Point[], distances: number[], along: number): Point {
    const found = distances.findIndex((distance) => distance > along);
    if (found <= 0) return line.at(found)!;
    const [from, to] = [line[found - 1], line[found]];
    const fraction = (along - distances[found - 1]) / (distances[found] - distances[found - 1]);
    if (!this.inDegrees) return pointBetween(from, to, fraction);
    const [longitude, latitude] = pointBetween(from, [from[0] + wrapLongitude(to[0] - from[0]), to[1]], fraction);
    return [wrapLongitude(longitude), latitude];
  }
}

/** A length as people say it. */
export function formatMetres(metres: number): string {
  return metres < 1000
    ? `${Number(metres.toPrecision(3))} m`
    : `${Number((metres / 1000).toFixed(metres < 1e5 ? 1 : 0))} km`;
}

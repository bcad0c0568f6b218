import { SIDES } from "#config/schemas.ts";
import type { Settings } from "#config/settings.ts";
import type { Point, Rectangle } from "./geometry.ts";

/** A side of the picture, as quarter turns clockwise from the bottom. Whatever faces that side is turned by as much. */
export type Side = number;

/** The sides that people stand at. */
export function sidesInUse({ sides, table }: Settings["story"]): Side[] {
  const names: readonly string[] = sides.length > 0 ? sides : table ? SIDES : ["bottom"];
  return SIDES.flatMap((name, side) => (names.includes(name) ? side : []));
}

/** The same side, unless nobody can stand there any more. */
export function sideInUse(sides: readonly Side[], side: Side): Side {
  return sides.includes(side) ? side : sides[0];
}

export function nearestSide(sides: readonly Side[], [left, top, right, bottom]: Rectangle, [x, y]: Point): Side {
  const distances = [bottom - y, x - left, y - top, right - x];
  return sides.reduce((nearest, side) => (distances[side] < distances[nearest] ? side : nearest));
}

/** Turns an offset from how someone at a side sees it into the picture's own axes. */
export function turned([x, y]: Point, side: Side): Point {
  return side === 0 ? [x, y] : turned([-y, x], side - 1);
}

export function towardSide(from: Point, side: Side, distance: number): Point {
  const [x, y] = turned([0, distance], side);
  return [from[0] + x, from[1] + y];
}

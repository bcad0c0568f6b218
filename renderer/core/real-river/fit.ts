import { boundsOf, distance, type Point } from "../geometry/geometry.ts";
import { headingBetween } from "../geometry/polyline.ts";
import type { World } from "../geometry/world.ts";
import { INLET_LENGTH, OUTLET_LENGTH, type StartingCourse, VALLEY_FRACTION } from "../models/river-constants.ts";
import { type CoursePlacement, toCourse, toWorld } from "./placement.ts";

/** A river whose bends are too broad for the valley is drawn smaller, down to this width in world units. */
const MIN_WIDTH = 0.5;
/** The real line is followed at least this far past each end of the view, so that it is not seen to stop. */
const OVERHANG = 4;

export type FittedCourse = StartingCourse & { placement: CoursePlacement };

/** The middle part of a course, whose ends are `chord` widths apart if the course is long enough. */
function middleRange(course: readonly Point[], chord: number): [first: number, last: number] {
  let [first, last] = [course.length >> 1, course.length >> 1];
  while (distance(course[first], course[last]) < chord && last - first < course.length - 1)
    [first, last] = [Math.max(0, first - 1), Math.min(course.length - 1, last + 1)];
  return [first, last];
}

/** Turns part of a course to run along the x axis, and centres it. `breadth` is its size across that axis. */
function levelled(
  part: readonly Point[],
): Pick<CoursePlacement, "centre" | "angle"> & { chord: number; breadth: number } {
  const [from, to] = [part[0], part.at(-1)!];
  const chord = distance(from, to);
  const turned = { centre: from, angle: -headingBetween(from, to), scale: 1 };
  const [, top, , bottom] = boundsOf(part.map((point) => toWorld(turned, point)));
  return {
    centre: toCourse(turned, [chord / 2, (top + bottom) / 2]),
    angle: turned.angle,
    chord,
    breadth: bottom - top,
  };
}

/**
 * The points beyond one end of the view that the river can follow, nearest first. It must still have room to reach the
 * valley's axis within `reach` of the world's centre.
 */
function usablePoints(beyond: Point[], world: World, reach: number): Point[] {
  const [along, across] = world.portrait ? [1, 0] : [0, 1];
  const leaves = (point: Point): boolean =>
    Math.abs(point[along]) > reach || Math.abs(point[across]) > (VALLEY_FRACTION * world.breadth) / 2;
  const end = beyond.findIndex(leaves);
  const inValley = end < 0 ? beyond : beyond.slice(0, end);
  return inValley.slice(
    0,
    1 + inValley.findLastIndex((point) => Math.abs(point[along]) + Math.abs(point[across]) < reach),
  );
}

/** Turns and scales the middle of a real river, given in widths, so that it runs the length of the world. */
export function fitToWorld(course: readonly Point[], world: World): FittedCourse {
  const length = world.length + 2 * OVERHANG;
  for (let scale = 1; ; scale *= 0.95) {
    const [first, last] = middleRange(course, length / scale);
    const { centre, angle, chord, breadth } = levelled(course.slice(first, last + 1));
    const maxWidth = (VALLEY_FRACTION * world.breadth) / breadth;
    const usesWholeCourse = chord < length / scale;
    if (length / chord > maxWidth && scale > MIN_WIDTH && !usesWholeCourse) continue;
    const width = Math.min(length / chord, maxWidth);
    const placement = { centre, angle: angle + (world.portrait ? Math.PI / 2 : 0), scale: width };
    const placed = course.map((point) => toWorld(placement, point));
    const upstream = usablePoints(placed.slice(0, first).toReversed(), world, world.length / 2 + INLET_LENGTH * width);
    const downstream = usablePoints(placed.slice(last + 1), world, world.length / 2 + OUTLET_LENGTH * width);
    return { width, placement, points: placed.slice(first - upstream.length, last + 1 + downstream.length) };
  }
}

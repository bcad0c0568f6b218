// The lakes and streams that the river's own file has beside it.

import type { RiverMap } from "#config/river-map.ts";
import { distance, type Point } from "#core/geometry/geometry.ts";
import { distanceToLine } from "#core/geometry/polyline.ts";
import { roundPoint } from "./course.ts";
import { isLake } from "./fields.ts";
import type { Feature } from "./formats/layer.ts";
import type { Reach, RiverFile } from "./reach.ts";

/** In widths: what is kept around the middle of the reach, and between its points. */
const KEPT_WITHIN = 130;
const MIN_SPACING = 0.15;
/** In widths. A line this near to the river is a piece of it, and a lake that it runs through is its own outline. */
const ON_RIVER = 0.6;
/** Of lakes, and of streams. The largest are kept. */
const MAX_POINTS = 12_000;

const isClosed = (line: Point[]): boolean => line.length > 3 && distance(line[0], line.at(-1)!) === 0;

/** An area with no fields at all is taken for water too, since the file is of a river. */
function lakesOf(feature: Feature): Point[][] {
  const isBare = Object.values(feature.fields).every((value) => typeof value !== "string");
  return isLake(feature)
    ? [...(feature.areas ?? []), ...feature.lines.filter(isClosed)]
    : isBare
      ? (feature.areas ?? [])
      : [];
}

function thinned(line: Point[]): Point[] {
  let kept = line[0];
  return line.filter(
    (point, i) => (i === 0 || i === line.length - 1 || distance(point, kept) >= MIN_SPACING) && (kept = point),
  );
}

export function otherWaters({ features, rivers }: RiverFile, { course, toCourse, traced }: Reach): RiverMap["waters"] {
  const middle = course[course.length >> 1];
  const near = course.filter((point) => distance(point, middle) < 2 * KEPT_WITHIN);
  const shareOnRiver = (line: Point[]): number => {
    const samples = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => line[Math.floor(share * line.length)]);
    return samples.filter((point) => distanceToLine(point, near) < ON_RIVER).length / samples.length;
  };
  const kept = (lines: Point[][]): Point[][] => {
    let room = MAX_POINTS;
    return lines
      .filter((line) =>
        [line[0], line[line.length >> 1], line.at(-1)!].some(
          (point) => distance(toCourse(point), middle) < KEPT_WITHIN,
        ),
      )
      .map((line) => thinned(line.map((point) => toCourse(point))).map(roundPoint))
      .sort((a, b) => b.length - a.length || a[0][0] - b[0][0] || a[0][1] - b[0][1])
      .filter((line) => (room -= line.length) > 0 && shareOnRiver(line) < 0.5);
  };
  // In a file of dated courses, the other lines are the river itself.
  const pieces = traced.earlier.length > 0 ? [] : rivers.flatMap((river) => river.pieces);
  const [lakes, streams] = [kept(features.flatMap(lakesOf)), kept(pieces.map(({ line }) => line))];
  return lakes.length + streams.length > 0 ? { lakes, streams } : undefined;
}

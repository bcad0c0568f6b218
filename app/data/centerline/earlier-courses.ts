import { MAX_EARLIER_COURSES } from "#config/map-schemas.ts";
import type { RiverMap } from "#config/river-map.ts";
import { UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { chooseRiver, riversIn } from "./choose-river.ts";
import { evenlySpaced } from "./course.ts";
import { inTermsOf, readMapFile } from "./map-file.ts";
import { formatMetres, Ruler } from "./measure.ts";
import { piecesIn } from "./pieces.ts";
import type { Reach } from "./reach.ts";
import { traceRiver } from "./trace-river.ts";

/** In widths. An earlier course must come this near to the latest, at the middle of the reach and to each side of it. */
const MAX_SHIFT = 30;
/** How far to each side, in points of the course. */
const SIDE_POINTS = 100;
/** An earlier course this many times longer than the latest has its points out of order, and would make the settings huge. */
const MAX_LENGTH_RATIO = 4;
const IN_WIDTHS = new Ruler(false);

type Earlier = RiverMap["earlier"][number];

/** The line of the same river in a file of its own. */
export async function readEarlierLine(file: string, name: string, reach: Reach): Promise<Point[]> {
  const { coordinates, ruler, frame, middle } = reach;
  const other = await readMapFile(file, { rowsAre: "line", preferDegrees: coordinates.inDegrees });
  const rivers = riversIn(piecesIn(inTermsOf(coordinates, other), ruler), ruler);
  // A lone line is taken whatever it is called, which is often just its year.
  const { pieces } = rivers.length === 1 ? rivers[0] : chooseRiver(rivers, name, ruler, frame.widthMetres);
  return traceRiver(pieces, ruler, { width: frame.widthMetres, near: middle }).line;
}

/** Cuts an earlier line to the reach, flowing the same way and in the same terms. */
export function cutToReach(year: number, line: Point[], { course, toCourse, frame }: Reach): Earlier {
  const points = line.map((point) => toCourse(point));
  const middle = course.length >> 1;
  const side = Math.min(SIDE_POINTS, middle >> 1);
  const shift = Math.max(...[-side, 0, side].map((step) => IN_WIDTHS.nearest(points, course[middle + step]).metres));
  const [first, last] = [course[0], course.at(-1)!].map((end) => IN_WIDTHS.nearest(points, end).index);
  const cut = first < last ? points.slice(first, last + 1) : points.slice(last, first + 1).reverse();
  if (!(shift <= MAX_SHIFT) || cut.length < 2)
    throw new UserError(
      `its course of ${year} does not run through the reach that is shown: it passes ${formatMetres(shift * frame.widthMetres)} away`,
    );
  if (IN_WIDTHS.length(cut) > MAX_LENGTH_RATIO * IN_WIDTHS.length(course))
    throw new UserError(
      `its course of ${year} is over ${MAX_LENGTH_RATIO} times as long as the latest. Check the order of its points`,
    );
  return { year, course: evenlySpaced(cut) };
}

/** Oldest first, with one course a year. If there are too many, an even choice of them is kept. */
export function sortAndLimit(courses: Earlier[]): Earlier[] {
  const all = [...new Map(courses.map((one) => [one.year, one])).values()].sort((a, b) => a.year - b.year);
  const length = Math.min(all.length, MAX_EARLIER_COURSES);
  return Array.from({ length }, (_, i) => all[Math.floor((i * all.length) / length)]);
}

import { LOOKS } from "../../../config/looks.ts";
import type { Settings } from "../../../config/settings.ts";
import { boundsOf, norm, type Point } from "../river/geometry.ts";
import { type StartingCourse, VALLEY_FRACTION } from "./river-models.ts";
import type { World } from "./world.ts";

/** A river whose bends are too broad for the valley is drawn smaller, down to this width in world units. */
const MIN_WIDTH = 0.5;
/** The real line is followed this far past each end of the view, so that it is not seen to stop. */
const OVERHANG = 4;

/** Identifies the real river that the settings name, so that a change of river is noticed. Empty if there is none. */
export function realRiverId({ river: { centerline, course }, show }: Settings): string {
  const used = centerline && course.length > 0 && LOOKS[show.preset].law === "upstream";
  return used ? `${course.length} ${course[0].join()} ${course[course.length - 1].join()}` : "";
}

/** Takes the middle part of a course whose ends are `chord` widths apart, and rotates it to run along the x axis. */
function levelMiddle(course: readonly Point[], chord: number): { points: Point[]; chord: number } {
  let [first, last] = [course.length >> 1, course.length >> 1];
  const span = (): number => norm(course[last][0] - course[first][0], course[last][1] - course[first][1]);
  while (span() < chord && last - first < course.length - 1)
    [first, last] = [Math.max(0, first - 1), Math.min(course.length - 1, last + 1)];
  const [x0, y0] = course[first];
  const [x1, y1] = course[last];
  const length = span();
  const [cos, sin] = [(x1 - x0) / length, (y1 - y0) / length];
  const points = course
    .slice(first, last + 1)
    .map(([x, y]): Point => [(x - x0) * cos + (y - y0) * sin - length / 2, (y - y0) * cos - (x - x0) * sin]);
  const [, top, , bottom] = boundsOf(points);
  return { points: points.map(([x, y]) => [x, y - (top + bottom) / 2]), chord: length };
}

/** Rotates and scales a real river, given in widths, so that it runs the length of the world. It is never mirrored. */
export function fitToWorld(course: readonly Point[], world: World): StartingCourse {
  const length = world.length + 2 * OVERHANG;
  for (let scale = 1; ; scale *= 0.95) {
    const { points, chord } = levelMiddle(course, length / scale);
    const maxWidth = (VALLEY_FRACTION * world.breadth) / (2 * boundsOf(points)[3]);
    const usesWholeCourse = chord < length / scale;
    if (length / chord > maxWidth && scale > MIN_WIDTH && !usesWholeCourse) continue;
    const width = Math.min(length / chord, maxWidth);
    return {
      width,
      points: points.map(([x, y]) => (world.portrait ? [-y * width, x * width] : [x * width, y * width])),
    };
  }
}

import { PRESETS } from "../../config/presets.ts";
import type { Settings } from "../../config/settings.ts";
import { boundsOf, norm, type Point } from "../river/geometry.ts";
import { type Start, VALLEY } from "./physics.ts";
import type { World } from "./world.ts";

/** A river too broad for the valley is drawn smaller, down to this much of the usual width. */
const NARROWEST = 0.5;
/** The real line is followed this far past each end of the view, so that it is not seen to stop. */
const OVERHANG = 4;

/** What tells the real river in the settings from any other. It is empty where there is none. */
export function originOf({ river: { centerline, course }, show }: Settings): string {
  const used = centerline && course.length > 0 && PRESETS[show.preset].law === "upstream";
  return used ? `${course.length} ${course[0].join()} ${course[course.length - 1].join()}` : "";
}

/** The middle of a course whose ends are `chord` widths apart, or all of it, turned to run along x about the origin. */
function levelled(course: readonly Point[], chord: number): { points: Point[]; chord: number } {
  let [first, last] = [course.length >> 1, course.length >> 1];
  const span = (): number => norm(course[last][0] - course[first][0], course[last][1] - course[first][1]);
  while (span() < chord && last - first < course.length - 1)
    [first, last] = [Math.max(0, first - 1), Math.min(course.length - 1, last + 1)];
  const [[x0, y0], [x1, y1], length] = [course[first], course[last], span()];
  const [cos, sin] = [(x1 - x0) / length, (y1 - y0) / length];
  const points = course
    .slice(first, last + 1)
    .map(([x, y]): Point => [(x - x0) * cos + (y - y0) * sin - length / 2, (y - y0) * cos - (x - x0) * sin]);
  const [, top, , bottom] = boundsOf(points);
  return { points: points.map(([x, y]) => [x, y - (top + bottom) / 2]), chord: length };
}

/** Turns and scales a real river, given in widths, so that it runs the length of the world. It is never mirrored. */
export function fitted(course: readonly Point[], world: World): Start {
  const length = world.length + 2 * OVERHANG;
  for (let scale = 1; ; scale *= 0.95) {
    const { points, chord } = levelled(course, length / scale);
    const room = (VALLEY * world.breadth) / (2 * boundsOf(points)[3]);
    const whole = chord < length / scale;
    if (length / chord > room && scale > NARROWEST && !whole) continue;
    const width = Math.min(length / chord, room);
    return {
      width,
      points: points.map(([x, y]) => (world.upright ? [-y * width, x * width] : [x * width, y * width])),
    };
  }
}

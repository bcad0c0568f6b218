import { type RiverMap, riverMapSchema } from "#config/river-map.ts";
import type { Settings } from "#config/settings.ts";
import { Random } from "../basics/random.ts";
import { type Point, smoothstep } from "../geometry/geometry.ts";
import { hasLand } from "../models/river-constants.ts";
import type { CoursePlacement } from "./placement.ts";

/** A real river as it is shown, in world units. The archive stores this as JSON, so its keys cannot change. */
export interface RealRiver extends Omit<RiverMap, "year" | "earlier" | "fit"> {
  placement: CoursePlacement;
  /** The calendar years of the first course and of the last, from which the simulation carries on. */
  firstYear: number;
  lastYear: number;
  /** If the course has no date, those two only count years, and must not be shown. */
  isUndated?: true;
  /** The last course. */
  outline: Point[];
}

/** A run plays any earlier courses, holds the last, and then simulates. */
export type Stage = "history" | "present" | "future";

/** The stage at so many river years from the start of a run. */
export function stageAt({ firstYear, lastYear }: RealRiver, years: number): Stage {
  const span = lastYear - firstYear;
  return years < span ? "history" : years === span ? "present" : "future";
}

const HASHED = riverMapSchema.omit({ fit: true, fans: true, waters: true });
/** A ramp asks in every tick, and a long history is slow to hash. */
const ids = new WeakMap<RiverMap, { course: Point[]; id: string }>();

/** A hash of the real river that the settings name, so that any change to it is noticed. Empty if there is none. */
export function realRiverId(settings: Settings): string {
  const { centerline, course, map } = settings.river;
  const used = centerline && course.length > 0 && hasLand(settings);
  if (!used) return "";
  // Parsing puts the keys in one order, wherever the map came from.
  if (ids.get(map)?.course !== course)
    ids.set(map, { course, id: String(new Random(JSON.stringify([course, HASHED.parse(map)]), "id").between(0, 1)) });
  return ids.get(map)!.id;
}

/** The places that are drawn as plain markers. That includes a town that the river has taken. */
export function markersOf(
  realRiver: RealRiver | undefined,
  towns: readonly { name: string; isReal?: boolean }[],
): RealRiver["places"] {
  const isTown = (name: string): boolean => towns.some((town) => town.isReal && town.name === name);
  return realRiver?.places.filter(({ name, kind }) => kind === "marker" || !isTown(name)) ?? [];
}

/** The odds are shown once the river has left its last course, until it has run past them all. */
export function fanOpacity({ firstYear, lastYear, fans }: RealRiver, years: number): number {
  const [ahead, last] = [firstYear + years - lastYear, fans?.at(-1)?.years ?? 0];
  return fans ? smoothstep(0, 3, ahead) * smoothstep(1.1 * last, last, ahead) : 0;
}

// How often each place floods, by Manning's equation for a steady flow over the plain. It takes no account of levees.
// docs/model.md compares it with the floods themselves.
import { clamp, type Point } from "../geometry/geometry.ts";
import { CELL } from "../ground/grid.ts";
import type { Ground } from "../ground/ground.ts";
import { LOW_WATER, METRES_PER_UNIT, VALLEY_SLOPE } from "../ground/heights.ts";
import { overbankFlow } from "./hydrograph.ts";
import { normalFlow } from "./shallow-water.ts";
import { ROUGHNESS } from "./valley-flow.ts";

/** The floods that bound the zones. */
export const ZONE_RETURN_YEARS = [5, 50, 1000];
/** Levels are found at this many places, evenly spaced from the grid's one end to the other. */
const LEVEL_COUNT = 12;
/** In sections: how far each place looks up and down the valley, and in what steps. */
const REACH = 28;
const STRIDE = 7;
/** In metres above the valley's slope. */
const HIGHEST_LEVEL = 5;

function levelsAt(ground: Ground, middle: number): number[] {
  const { grid } = ground;
  const sections = Array.from({ length: (2 * REACH) / STRIDE + 1 }, (_, i) => middle - REACH + i * STRIDE).filter(
    (section) => section >= 0 && section < grid.sections,
  );
  const heights = sections.flatMap((section) => grid.section(section).map((cell) => ground.heightOf(cell)));
  const flowAt = (level: number): number =>
    heights.reduce(
      (sum, height) => sum + normalFlow(level - Math.max(height, LOW_WATER), VALLEY_SLOPE, ROUGHNESS.grown),
      0,
    );
  return ZONE_RETURN_YEARS.map((years) => {
    const wanted = (overbankFlow(years) * sections.length) / (CELL * METRES_PER_UNIT);
    let [low, high] = [LOW_WATER, HIGHEST_LEVEL];
    while (high - low > 0.04) {
      if (flowAt((low + high) / 2) < wanted) low = (low + high) / 2;
      else high = (low + high) / 2;
    }
    return low;
  });
}

const cache = new WeakMap<Ground, { changes: number; levels: number[][] }>();

/** For each place along the valley, the level of each flood, in metres above the valley's slope. */
export function floodLevels(ground: Ground): number[][] {
  const { changes } = ground;
  if (cache.get(ground)?.changes !== changes) {
    const middleOf = (i: number): number => Math.round((i * (ground.grid.sections - 1)) / (LEVEL_COUNT - 1));
    cache.set(ground, {
      changes,
      levels: Array.from({ length: LEVEL_COUNT }, (_, i) => levelsAt(ground, middleOf(i))),
    });
  }
  return cache.get(ground)!.levels;
}

/** The index of the smallest flood that reaches a place. Above them all, it is their count. */
export function floodZoneAt(ground: Ground, at: Point): number {
  const { grid } = ground;
  const [levels, cell] = [floodLevels(ground), grid.cellAt(...at)];
  const along = (LEVEL_COUNT - 1) * (1 - grid.upstreamOfOutlet(cell) / CELL / (grid.sections - 1));
  const before = clamp(Math.floor(along), 0, LEVEL_COUNT - 2);
  const isDry = (level: number, i: number): boolean =>
    ground.heightOf(cell) >= level + (along - before) * (levels[before + 1][i] - level);
  return levels[before].filter(isDry).length;
}

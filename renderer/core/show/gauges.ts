import type { Point } from "../geometry/geometry.ts";
import { pointAt } from "../geometry/world.ts";
import type { Show } from "./show.ts";

export interface GaugeReading {
  id: string | number;
  at: Point;
  /** Above the plain at the valley's downstream end. */
  groundMetres: number;
  /** The depth of any water. */
  waterMetres: number;
}

/** There are none in `classic`, which has no ground. */
export function readGauges({ state, landscape }: Show): GaugeReading[] {
  const { ground, world, scale } = landscape;
  if (!ground) return [];
  return state.gauges.map(({ id, x, y }) => {
    const at = pointAt(world.bounds, x, y);
    const height = ground.valley.slope[ground.grid.cellAt(...at)] + landscape.heightAt(at);
    return { id, at, groundMetres: scale.height * height, waterMetres: scale.height * landscape.depthAt(at) };
  });
}

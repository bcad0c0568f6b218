import { contains, expand } from "../geometry/geometry.ts";
import { CELL } from "../ground/grid.ts";
import type { Ground } from "../ground/ground.ts";
import type { Land } from "../river/parameters.ts";
import type { LandscapeContext } from "./context.ts";
import type { Earthworks } from "./earthworks.ts";
import type { Floods } from "./floods.ts";

/** A bank erodes at the mean rate of the two sides, so trees on one side about halve it (Micheli and others, 2004). */
const PLANTED_ERODIBILITY = 0.1;

/** What the river's physics reads of the ground and the water. */
export function landFor(landscape: LandscapeContext, ground: Ground, floods: Floods, earthworks: Earthworks): Land {
  const { grid } = ground;
  // The river asks at points that are further apart than a lake is wide, so each looks at the cells around it.
  const around = [-1, 1, -grid.columns, grid.columns];
  const inner = expand(grid.bounds, -2 * CELL);
  return {
    erodibilityAt(x, y): number {
      const { uneven_ground, clay_plugs } = landscape.settings.river;
      const firmness = 1 - uneven_ground * ground.hardnessAt(x, y);
      if (!contains(inner, x, y)) return firmness;
      const cell = grid.cellAt(x, y);
      let plug = ground.clayPlugOf(cell);
      for (const offset of around) plug = Math.max(plug, ground.clayPlugOf(cell + offset));
      return firmness * (1 - clay_plugs * plug) * (earthworks.obstacles.trees[cell] ? PLANTED_ERODIBILITY : 1);
    },
    opensChute: (path) => !floods.underWay || (path.length > 0 && floods.flood!.runsFastAlong(path)),
  };
}

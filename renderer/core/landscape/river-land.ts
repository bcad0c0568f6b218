import { expand } from "../geometry/geometry.ts";
import { CELL } from "../ground/grid.ts";
import type { Ground } from "../ground/ground.ts";
import { hardnessAt } from "../river/hard-ground.ts";
import type { Land } from "../river/parameters.ts";
import type { LandscapeContext } from "./context.ts";
import type { Earthworks } from "./earthworks.ts";
import type { Floods } from "./floods.ts";
import { RealRiverRun } from "../real-river/real-river-run.ts";

/** A bank erodes at the mean rate of the two sides, so trees on one side about halve it (Micheli and others, 2004). */
const PLANTED_ERODIBILITY = 0.1;

/** What the river's physics reads of the ground and the water. */
export function landFor(
  landscape: LandscapeContext,
  ground: Ground,
  floods: Floods,
  earthworks: Earthworks,
  realRun?: RealRiverRun,
): Land {
  const { grid } = ground;
  const [left, top, right, bottom] = expand(grid.bounds, -2 * CELL);
  return {
    erodibilityAt(x, y): number {
      const { clay_plugs } = landscape.settings.river;
      // Invented hard ground would only spoil what is known of a real valley.
      const uneven_ground = realRun ? 0 : landscape.settings.river.uneven_ground;
      const fitted = realRun?.ground?.erodibilityAt(x, y) ?? 1;
      // The river also runs beyond the grid, where the land is as uneven as ever but keeps no trace of it.
      if (x < left || x > right || y < top || y > bottom)
        return fitted - uneven_ground * hardnessAt(x, y, ground.state.riverWidth);
      const cell = grid.cellAt(x, y);
      // The river asks at points that are further apart than a lake is wide, so each looks at the cells around it.
      const across = Math.max(ground.clayPlugOf(cell - 1), ground.clayPlugOf(cell + 1));
      const plug = Math.max(across, ground.clayPlugOf(cell - grid.columns), ground.clayPlugOf(cell + grid.columns));
      const cover = earthworks.obstacles.trees[cell] ? PLANTED_ERODIBILITY : 1;
      return (fitted - uneven_ground * ground.valley.hardness[cell]) * (1 - clay_plugs * plug) * cover;
    },
    opensChute: (path) => !floods.underWay || (path.length > 0 && floods.flood!.runsFastAlong(path)),
  };
}

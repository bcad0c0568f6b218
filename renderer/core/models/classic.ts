import { Meander } from "../river/meander.ts";
import type { RiverModel } from "./model.ts";

/** A line between pinned ends, whose bends deepen by their own curvature alone. */
export const CLASSIC_MODEL: RiverModel = {
  build: (world, seed) =>
    Meander.line({
      from: world.onAxis(-0.45 * world.length),
      to: world.onAxis(0.45 * world.length),
      seed,
      width: 0.005 * world.length,
      waviness: 0,
      law: "local",
      cutoff: "crossing",
      resampling: "linear",
      fixedEndCount: 1,
      valleyWidth: world.breadth * 0.88,
      glowDistance: 0.03 * world.length,
      unit: world.length,
      oxbowShrink: 1,
      ghostPull: 1e-7 * world.length,
    }),
  tune(river, world, _settings, pace): void {
    river.migrationRate = 0.00036 * world.length * pace;
  },
  boostPerSecond: 0.02,
  hasLand: false,
};

import { Meander } from "../river/meander.ts";
import type { RiverModel } from "./model.ts";

/** How far the river extends beyond the picture, in widths. Bends need room to grow upstream, and to leave downstream. */
export const INLET_LENGTH = 40;
export const OUTLET_LENGTH = 14;
/** The share of the world's breadth that the valley takes. */
export const VALLEY_FRACTION = 0.94;

/** A river that remembers the bends upstream, and crosses land. */
export const FLOODPLAIN_MODEL: RiverModel = {
  build: (world, seed, { width, points }) =>
    new Meander({
      centerline: [
        world.onAxis(-world.length / 2 - INLET_LENGTH * width),
        ...points,
        world.onAxis(world.length / 2 + OUTLET_LENGTH * width),
      ],
      seed,
      width,
      ends: "open",
      valleyWidth: world.breadth * VALLEY_FRACTION,
      spacing: width / 3,
      memoryLength: 1.95 * width,
      // At this distance the banks touch, so visitors see the neck break.
      cutoffDistance: 1.4 * width,
      glowDistance: 4.5 * width,
      unit: 30,
      // The show draws its lakes from its history, so it needs no outlines.
      oxbowShrink: 1,
    }),
  tune(river, world, settings, pace, flood): void {
    const { width } = river;
    river.migrationRate = 0.0085 * width * Math.sqrt((100 * width) / world.length) * pace;
    river.unevenGround = settings.uneven_ground;
    river.clayPlugs = settings.clay_plugs;
    river.recapture = settings.recapture;
    river.swell = settings.swell;
    river.chuteLength = settings.chute_length * width;
    river.flood = flood;
  },
  boostPerSecond: 0.2,
  hasLand: true,
};

import type { Preset } from "../../config/presets.ts";
import type { Settings } from "../../config/settings.ts";
import type { Point } from "../river/geometry.ts";
import { Meander } from "../river/meander.ts";
import type { World } from "./world.ts";

export type Law = Preset["law"];

/** A real river as it lies in the world. One with no points is straight. */
export interface Start {
  width: number;
  points: Point[];
}

/** How one migration law is staged. */
export interface Physics {
  build(world: World, seed: string, start: Start): Meander;
  /** Applies what the settings and the weather say to a running river. `pace` is 1 at the calm rate. */
  tune(river: Meander, world: World, settings: Settings["river"], pace: number, flood: number): void;
  /** The rate is multiplied by 1 + this for each second that a new river has gone without a cutoff. */
  haste: number;
}

/** Bends need this many widths to grow before they come into view, and this many to leave it. */
const INLET = 40;
const OUTLET = 14;
/** The share of the world's breadth that the valley takes. */
export const VALLEY = 0.94;

export const PHYSICS: Record<Law, Physics> = {
  upstream: {
    build: (world, seed, { width, points }) =>
      new Meander({
        centerline: [
          world.onAxis(-world.length / 2 - INLET * width),
          ...points,
          world.onAxis(world.length / 2 + OUTLET * width),
        ],
        seed,
        width,
        ends: "open",
        valleyWidth: world.breadth * VALLEY,
        spacing: width / 3,
        memoryLength: 1.95 * width,
        // The banks touch, so the break is seen to happen.
        cutoffDistance: 1.4 * width,
        glowDistance: 4.5 * width,
        unit: 30,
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
    haste: 0.2,
  },
  local: {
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
        ghostPull: 1e-7 * world.length,
      }),
    tune(river, world, _settings, pace): void {
      river.migrationRate = 0.00036 * world.length * pace;
    },
    haste: 0.02,
  },
};

import type { Preset } from "../../config/presets.ts";
import { Meander } from "../river/meander.ts";
import type { World } from "./world.ts";

export type Law = Preset["law"];

/** How one migration law is staged. */
export interface Physics {
  build(world: World, seed: string): Meander;
  /** The calm migration rate. */
  rate(world: World): number;
  /** The rate is multiplied by 1 + this for each second that a new river has gone without a cutoff. */
  haste: number;
  /** How much wider the channel is drawn in its bends. */
  swell: number;
}

/** Bends need this many widths to grow before they come into view, and this many to leave it. */
const INLET = 40;
const OUTLET = 14;

export const PHYSICS: Record<Law, Physics> = {
  upstream: {
    build: (world, seed) =>
      Meander.line({
        from: world.onAxis(-world.length / 2 - INLET),
        to: world.onAxis(world.length / 2 + OUTLET),
        seed,
        width: 1,
        waviness: 0,
        ends: "open",
        valleyWidth: world.breadth * 0.92,
        spacing: 1 / 3,
        memoryLength: 1.7,
        // The banks touch, so the break is seen to happen.
        cutoffDistance: 1.4,
        glowDistance: 4.5,
        unit: 30,
      }),
    rate: (world) => 0.0085 * Math.sqrt(100 / world.length),
    haste: 0.14,
    swell: 0.45,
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
    rate: (world) => 0.00036 * world.length,
    haste: 0.02,
    swell: 0,
  },
};

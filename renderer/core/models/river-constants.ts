import type { LookName } from "#config/look-colours.ts";
import type { Settings } from "#config/settings.ts";
import type { Point } from "../geometry/geometry.ts";
import type { World } from "../geometry/world.ts";
import { Meander } from "../river/meander.ts";

/** A river's first centreline and its width, in world units. With no points, the river starts straight. */
export interface StartingCourse {
  width: number;
  points: Point[];
}

/** How the show builds and tunes one kind of river. */
export interface RiverModel {
  build(world: World, seed: string, start: StartingCourse): Meander;
  /** Applies the settings and the pace, where 1 is normal, to a running river. In a flood its banks stand still. */
  tune(river: Meander, world: World, settings: Settings["river"], pace: number, isFlooding: boolean): void;
  /** How much the pace rises for each second that a straight river has gone without a cutoff. */
  boostPerSecond: number;
  hasLand: boolean;
}

/** How far the river extends beyond the picture, in widths. Bends need room to grow upstream, and to leave downstream. */
export const INLET_LENGTH = 40;
export const OUTLET_LENGTH = 14;
/** The share of the world's breadth that the valley takes. */
export const VALLEY_FRACTION = 0.94;

/** The high water of ordinary years is not shown. It can break through a neck this many widths across. */
const YEARLY_HIGH_WATER = 0.6;
const LONGEST_YEARLY_CHUTE = 6.2;

/** In widths for each step, at the usual pace, in a world of the usual length. */
export const MIGRATION_RATE = 0.0085;

/** In widths. At the second the banks touch, so visitors see the neck break. */
export const MEMORY_LENGTH = 1.95;
const CUTOFF_DISTANCE = 1.4;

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
      memoryLength: MEMORY_LENGTH * width,
      cutoffDistance: CUTOFF_DISTANCE * width,
      glowDistance: 4.5 * width,
      unit: 30,
      // The show draws its lakes from its history, so it needs no outlines.
      oxbowShrink: 1,
    }),
  tune(river, world, settings, pace, isFlooding): void {
    const { width } = river;
    const rate = MIGRATION_RATE * width * Math.sqrt((100 * width) / world.length) * pace;
    river.flood = isFlooding ? 1 : Math.min(1, YEARLY_HIGH_WATER * pace);
    // High water speeds the banks up, which the rate already allows for.
    river.migrationRate = isFlooding ? 0 : rate / (1 + river.flood);
    river.recapture = isFlooding ? 0 : settings.recapture;
    river.swell = settings.swell;
    river.chuteLength = Math.min(settings.chute_length, isFlooding ? Infinity : LONGEST_YEARLY_CHUTE) * width;
  },
  boostPerSecond: 0.2,
  hasLand: true,
};

/** A line between pinned ends, whose bends deepen by their own curvature alone. */
const CLASSIC_MODEL: RiverModel = {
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

export const MODELS = { floodplain: FLOODPLAIN_MODEL, classic: CLASSIC_MODEL };
type ModelName = keyof typeof MODELS;

/** `classic` is a model as well as a look. Every other look draws the same river. */
export function modelName(look: LookName): ModelName {
  return look === "classic" ? "classic" : "floodplain";
}

/** Whether the river that the settings ask for has land: floods, towns, a history, and a place on a map. */
export function hasLand({ show }: Settings): boolean {
  return MODELS[modelName(show.preset)].hasLand;
}

export function hasTools(settings: Settings): boolean {
  return settings.show.tools && hasLand(settings);
}

import { LOOK_NAMES, type LookName } from "#config/look-colours.ts";
import aerialLand from "#shaders/land/aerial.glsl";
import lidarLand from "#shaders/land/lidar.glsl";
import nightLand from "#shaders/land/night.glsl";
import surveyLand from "#shaders/land/survey.glsl";
import aerialBanks from "#shaders/layers/aerial-banks.glsl";
import aerialWater from "#shaders/layers/aerial-water.glsl";
import banks from "#shaders/layers/banks.glsl";
import water from "#shaders/layers/water.glsl";

/** How a look is drawn, apart from its colours. Each amount runs from 0 to 1. */
export interface LookStyle {
  /** Fragment shaders. */
  shaders: { land?: string; banks: string; water: string };
  /** How far from the centreline the banks are drawn, in half widths. */
  banks: { extent: number; barExtent: number };
  /** How much the river glows on its banks. */
  shine: number;
  /** How much the land beside the river fades to the ground colour, which makes the river stand out. */
  shadow: number;
  /** The fraction of the half width over which the water's edge softens. */
  feather: number;
  /** How much deep flood water hides the land. */
  floodOpacity: number;
  /** How strongly the current shows on it. */
  floodStreaks: number;
  /** How strongly a real river's picture shows on land that the river has not reached. */
  baseMapOpacity: number;
  /** Multiplies `look.grain`. */
  grain: number;
  /** Ticks between the steps by which refreshed land fades in. Land of low contrast can take fewer, which costs less. */
  landFadeTicks: number;
  hasSparks: boolean;
  /** The colours of towns and earthworks. */
  built: {
    roof: string;
    road: string;
    earth: string;
    crop: string;
    stone: string;
    leaves: string;
    fieldOpacity: number;
  };
  /** Whether it is lit as a photograph is, with a sky, shadows and nights. */
  hasSky: boolean;
  /** How brightly towns shine at every hour. */
  townGlow: number;
  /** Whether its light comes from where `look.sun` says. */
  followsSun: boolean;
  /** A printed map has ink in place of light, and a frame. */
  onPaper: boolean;
  /** Whether it draws the land that the river has crossed, and what stands on it. */
  drawsLand: boolean;
}

const NIGHT: LookStyle = {
  shaders: { land: nightLand, banks, water },
  banks: { extent: 2.3, barExtent: 2.6 },
  shine: 1,
  shadow: 0.35,
  feather: 0,
  floodOpacity: 0.85,
  floodStreaks: 0.7,
  baseMapOpacity: 0.3,
  grain: 1,
  landFadeTicks: 3,
  hasSparks: true,
  built: {
    roof: "#ffd98a",
    road: "#c9c2ac",
    earth: "#6e6757",
    crop: "#7d8a74",
    stone: "#aab4c2",
    leaves: "#4f9a7c",
    fieldOpacity: 0.4,
  },
  hasSky: false,
  townGlow: 0.9,
  followsSun: false,
  onPaper: false,
  drawsLand: true,
};

export const LOOK_STYLES: Record<LookName, LookStyle> = {
  night: NIGHT,
  survey: {
    ...NIGHT,
    shaders: { land: surveyLand, banks, water },
    banks: { extent: 2.7, barExtent: 2.7 },
    shine: 0,
    shadow: 0.62,
    floodOpacity: 0.6,
    baseMapOpacity: 0.8,
    townGlow: 0,
    onPaper: true,
    built: {
      roof: "#33291d",
      road: "#33291d",
      earth: "#9c7a4a",
      crop: "#d8c27c",
      stone: "#8a8478",
      leaves: "#6f9150",
      fieldOpacity: 0.45,
    },
  },
  lidar: {
    ...NIGHT,
    shaders: { land: lidarLand, banks, water },
    followsSun: true,
    townGlow: 0.5,
    shine: 0.4,
    shadow: 0.42,
    floodOpacity: 0.8,
    floodStreaks: 0.35,
  },
  classic: {
    ...NIGHT,
    shaders: { banks, water },
    drawsLand: false,
    banks: { extent: 3.6, barExtent: 3.6 },
    shadow: 0,
    feather: 0.35,
    baseMapOpacity: 0,
  },
  aerial: {
    ...NIGHT,
    shaders: { land: aerialLand, banks: aerialBanks, water: aerialWater },
    banks: { extent: 1.55, barExtent: 3.1 },
    floodOpacity: 0.97,
    floodStreaks: 0.12,
    baseMapOpacity: 1,
    grain: 0.5,
    hasSky: true,
    followsSun: true,
    landFadeTicks: 1,
    hasSparks: false,
    built: {
      roof: "#ab6a52",
      road: "#c4bca9",
      earth: "#8f7e60",
      crop: "#989866",
      stone: "#b9b8b2",
      leaves: "#587c43",
      fieldOpacity: 0.95,
    },
  },
};

/** Whether a look can need a fragment shader. That is any shader but those that belong only to other looks. */
export function canUseShader(look: LookName, fragment: string): boolean {
  const owners = LOOK_NAMES.filter((name) => Object.values(LOOK_STYLES[name].shaders).includes(fragment));
  return owners.length === 0 || owners.includes(look);
}

/** Compiles one of each look's shaders, if it has it. */
export function compileForEachLook<Draw>(
  part: keyof LookStyle["shaders"],
  compile: (fragment: string) => Draw,
): Record<string, Draw> {
  const shaders = LOOK_NAMES.map((name) => [name, LOOK_STYLES[name].shaders[part]] as const);
  return Object.fromEntries(shaders.flatMap(([name, fragment]) => (fragment ? [[name, compile(fragment)]] : [])));
}

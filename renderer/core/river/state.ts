import type { RandomState } from "../basics/random.ts";
import type { Point } from "../geometry/geometry.ts";
import type { ChannelState } from "./channel.ts";
import type { Chute } from "./chutes.ts";
import type { ErodibilityState } from "./erodibility-grid.ts";
import { type Lake, newLake } from "./lakes.ts";

/** Plain data, safe to store as JSON. Only `Meander.restore` should read it. */
export interface MeanderState {
  version: 2;
  steps: number;
  erosion: number;
  travel: number;
  /** How far the river can move before the next search for necks, and `spacing + cutoffDistance` at the last. */
  search: { margin: number; reach: number };
  channel: ChannelState;
  /** Null while all the ground is ordinary. */
  ground: ErodibilityState | null;
  chutes: Chute[];
  lakes: Lake[];
  scars: Point[][];
  noise: RandomState;
}

interface Version1 extends Pick<MeanderState, "steps" | "erosion" | "travel" | "chutes" | "scars" | "noise"> {
  spacing: number;
  leeway: number;
  stirred: number;
  channel: Record<"x" | "y" | "vx" | "vy" | "mark", number[]> & { markColour?: number[] };
  ground?: Record<"softness" | "lakeAges" | "erodibility" | "lure", number[]>;
  lakes: { loop: Point[]; scale: number; age: number }[];
  ghosts: { points: Point[]; mark: number; markColour?: number; age: number; sunk: number }[];
}

/** Converts what an earlier release saved. `reach` is the river's `spacing + cutoffDistance`, if that is known. */
export function upgradeState(state: object, reach = 0): MeanderState {
  if ("version" in state) return state as MeanderState;
  const { steps, erosion, travel, chutes, scars, noise, channel, ground, ...old } = state as Version1;
  const { markColour: tag = channel.x.map(() => 0), ...points } = channel;
  // A young lake was stored twice: as a ghost, and as an outline.
  const lakes = new Map<string, Lake>();
  for (const { loop, scale, age } of old.lakes)
    lakes.set(`${age} ${loop[0].join()}`, { ...newLake({ points: loop, mark: 0, tag: 0 }), scale, age });
  for (const { points: loop, mark, markColour = 0, age, sunk } of old.ghosts) {
    const key = `${age} ${loop[0].join()}`;
    lakes.set(key, {
      ...newLake({ points: loop, mark, tag: markColour }),
      scale: lakes.get(key)?.scale ?? 0,
      age,
      sunk,
    });
  }
  return {
    version: 2,
    steps,
    erosion,
    travel,
    chutes,
    scars,
    noise,
    search: { margin: old.leeway, reach },
    channel: { ...points, tag, spacing: old.spacing, impulseStepsLeft: old.stirred, marked: points.mark.some(Boolean) },
    ground: ground
      ? {
          softness: ground.softness,
          clayAges: ground.lakeAges,
          erodibility: ground.erodibility,
          attraction: ground.lure,
        }
      : null,
    lakes: [...lakes.values()].toSorted((a, b) => b.age - a.age),
  };
}

import { ticks } from "../basics/ticks.ts";
import { clamp } from "../geometry/geometry.ts";
import type { Grid } from "../ground/grid.ts";
import { LOW_WATER, type Scale } from "../ground/heights.ts";
import { type Flood, MIN_DEPTH } from "./flood.ts";

/** A running show records its water this often. Only the keyframes on whole seconds are kept for long. */
export const WATER_KEYFRAME_INTERVAL = ticks(0.25);

// These are part of the archive's format.
const DRY = 0;
/** Dry again, under fresh silt. */
export const SILTED = 1;
/** Any greater code is a surface, in steps of this many metres from low water. */
const METRES_PER_CODE = 0.04;
/** In metres a second. Velocities are stored about a middle code, for squares of so many cells each way. */
const SPEED_PER_CODE = 0.08;
const STILL = 128;
export const CELLS_PER_VELOCITY = 2;

/** What the wall says of a flood. */
export interface FloodStatus {
  returnYears: number;
  /** Since it began, for a river of the real size. */
  hours: number;
  /** See `Flood`. */
  level: number;
  faded: number;
}

/** A flood at one moment, rounded for the history. */
export interface WaterKeyframe extends FloodStatus {
  aspect: number;
  /** A code for each cell. */
  surface: Uint8Array;
  /** Every x, and then every y. */
  velocity: Uint8Array;
}

/** In metres above the valley's slope, or undefined for a dry cell. */
export const surfaceOfCode = (code: number): number | undefined =>
  code > SILTED ? LOW_WATER + METRES_PER_CODE * code : undefined;
export const velocityOfCode = (code: number): number => SPEED_PER_CODE * (code - STILL);

export function statusOf({ state: { returnYears, hours }, level, faded }: Flood, scale: Scale): FloodStatus {
  return { returnYears, hours: hours * scale.time, level, faded };
}

function velocityCodes({ flow, isOver }: Flood, { columns, size }: Grid): Uint8Array {
  const squares = size / CELLS_PER_VELOCITY ** 2;
  const across = columns / CELLS_PER_VELOCITY;
  const codes = new Uint8Array(2 * squares).fill(STILL);
  for (let i = 0; i < (isOver ? 0 : codes.length); i++) {
    const [axis, square] = [Math.floor(i / squares), i % squares];
    const first = CELLS_PER_VELOCITY * (Math.floor(square / across) * columns + (square % across));
    const sum =
      flow.velocityOf(first, axis) +
      flow.velocityOf(first + 1, axis) +
      flow.velocityOf(first + columns, axis) +
      flow.velocityOf(first + columns + 1, axis);
    codes[i] = clamp(STILL + Math.round(sum / 4 / SPEED_PER_CODE), 0, 255);
  }
  return codes;
}

export function waterKeyframeOf(flood: Flood, scale: Scale): WaterKeyframe {
  const { grid } = flood.flow.ground;
  const surface = new Uint8Array(grid.size);
  for (let cell = 0; cell < grid.size; cell++) {
    const level = flood.surfaceOf(cell);
    const isSilted = flood.peakDepths[cell] > 4 * MIN_DEPTH && !flood.flow.isChannel(cell);
    surface[cell] =
      level === undefined
        ? isSilted
          ? SILTED
          : DRY
        : Math.min(Math.round((level - LOW_WATER) / METRES_PER_CODE), 255);
  }
  return { ...statusOf(flood, scale), aspect: grid.aspect, surface, velocity: velocityCodes(flood, grid) };
}

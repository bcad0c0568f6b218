// Howard's floodplain (1992, 1996): the river leaves a low bar wherever it has been, and mud then raises the land,
// fastest where it is low and near the river.

import { z } from "zod";
import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import { boundsOf, clamp, type Point, smoothstep } from "../geometry/geometry.ts";
import { valueNoise } from "../geometry/noise.ts";
import { clayStrength, pluggedFraction } from "../river/lake-life.ts";
import { CELL, type Grid, type Line } from "./grid.ts";
import { BAR, BED, CLAY_SETTLING, FILLING_SECONDS } from "./heights.ts";
import { type ValleyShape, valleyShape } from "./valley-shape.ts";

/** The arrays hold whole numbers, which keeps a checkpoint small. These many make a metre, or 1. */
export const HEIGHT_STEPS = 1000;
export const YOUTH_STEPS = 32_000;
export const CLAY_STEPS = 255;

/** In metres: how much bars differ in height. They make ribs, since a bar is laid one strip at a time. */
const RIB_HEIGHT = 0.9;
const RIB_SECONDS = 6;
/** In metres for each world unit. It spreads a bank over about one cell. */
const BANK_SLOPE = 9;
/** Near the river, coarse mud builds the banks toward this height above the plain. */
const BANK_CEILING = 2.4;
const COARSE_MUD_SECONDS = 22;
/** In widths. Coarse mud falls to a third over this distance. */
const COARSE_MUD_REACH = 1.3;
/** In world units. A narrower channel would not join its cells side to side. */
const MIN_CHANNEL_WIDTH = 2 * CELL;
/** In metres, for each metre of water that stood on a cell. */
const SILT_PER_METRE = 0.03;

/** A lake that was this deep, as a share of the channel's depth, leaves a full plug of clay. */
const PLUGGING_CLAY = 0.2;
/** The river asks this of thousands of cells, five times a second. */
const PLUG_BY_YOUTH = Float32Array.from({ length: 256 }, (_, i) => {
  const age = -TICKS_PER_SECOND * FILLING_SECONDS * Math.log(((i + 0.5) * 128) / YOUTH_STEPS);
  return pluggedFraction(age) * clayStrength(age);
});

export const groundStateSchema = z.object({
  aspect: z.number().positive(),
  riverWidth: z.number().positive(),
  /** How long mud has been settling, in the show's seconds. */
  seconds: z.number(),
  height: z.instanceof(Int16Array),
  youth: z.instanceof(Int16Array),
  clay: z.instanceof(Uint8Array),
});
export type GroundState = z.output<typeof groundStateSchema>;

/** The height of the channel at a distance from its centreline. Beyond its banks, this is higher than any land. */
export function channelHeight(distance: number, riverWidth: number): number {
  const height = BED + 2 * BANK_SLOPE * Math.max(0, distance - 0.42 * Math.max(riverWidth, MIN_CHANNEL_WIDTH));
  return height < BAR ? height : Infinity;
}

/** The land's height, hardness and cover. */
export class Ground {
  readonly valley: ValleyShape;
  readonly grid: Grid;
  /** 1 in the cells that the river lay on at the last `sweep`. */
  readonly isChannel: Uint8Array;
  /** It goes up whenever a height may have changed. */
  changes = 0;
  readonly #distances: Float32Array;

  /**
   * - `height` is that of the land. Under the river it is that of the bar that the river will leave: see `cutChannel`.
   * - `youth` is 1 where the river has just been, and falls as the land fills. Plants follow it.
   * - `clay` is how deep a lake was here, as a share of the channel's depth.
   */
  constructor(readonly state: GroundState) {
    this.valley = valleyShape(state.aspect, state.riverWidth);
    this.grid = this.valley.grid;
    this.isChannel = new Uint8Array(this.grid.size);
    this.#distances = new Float32Array(this.grid.size);
  }

  static untouched(aspect: number, riverWidth: number): Ground {
    const { floor, sides, grid } = valleyShape(aspect, riverWidth);
    const height = Int16Array.from(floor, (level, cell) => HEIGHT_STEPS * (level + sides[cell]));
    const [youth, clay] = [new Int16Array(grid.size), new Uint8Array(grid.size)];
    return new Ground({ aspect, riverWidth, seconds: 0, height, youth, clay });
  }

  /** In metres above the valley's slope. */
  heightOf(cell: number): number {
    return this.state.height[cell] / HEIGHT_STEPS;
  }

  /** The show's seconds since the river left a cell. It is Infinity for old land. */
  ageOf(cell: number): number {
    return -FILLING_SECONDS * Math.log(this.state.youth[cell] / YOUTH_STEPS);
  }

  /** From 0 to 1: how firmly an old lake's clay holds a cell. */
  clayPlugOf(cell: number): number {
    const { clay, youth } = this.state;
    return Math.min(clay[cell] / (PLUGGING_CLAY * CLAY_STEPS), 1) * PLUG_BY_YOUTH[youth[cell] >> 7];
  }

  /** The river takes the land that it lies on, high or low, and will leave a bar there. Doing it twice changes nothing. */
  sweep(river: Line): void {
    const { height, youth, clay, riverWidth, seconds } = this.state;
    const halfWidth = riverWidth / 2;
    const bars = Float32Array.from({ length: river.count }, (_, i) => {
      const lag = 3 * valueNoise(river.x[i] / 9, river.y[i] / 9, 16);
      return BAR + RIB_HEIGHT * (valueNoise(seconds / RIB_SECONDS + lag, 0, 17) - 0.5);
    });
    this.changes++;
    this.isChannel.fill(0);
    this.grid.alongLine(river, halfWidth + CELL, (cell, distance, point) => {
      const bank = HEIGHT_STEPS * BANK_SLOPE * Math.max(0, distance - halfWidth + CELL / 4);
      const bar = HEIGHT_STEPS * bars[point];
      const cover = smoothstep(halfWidth + CELL / 2, halfWidth - CELL / 2, distance);
      height[cell] = clamp(height[cell], bar - bank, bar + bank);
      youth[cell] = Math.max(youth[cell], YOUTH_STEPS * cover);
      clay[cell] = Math.min(clay[cell], CLAY_STEPS * (1 - cover));
      if (distance <= halfWidth) this.isChannel[cell] = 1;
    });
  }

  /** Leaves a loop as a hollow. The river plugs its ends at once, so it is deepest in its middle. */
  addLake(loop: Line): void {
    const { height, clay, riverWidth } = this.state;
    const halfWidth = riverWidth / 2 + CELL / 4;
    this.sweep(loop);
    this.grid.alongLine(loop, halfWidth, (cell, distance, point) => {
      const along = point / (loop.count - 1);
      const depth = 0.85 * (1 - (distance / halfWidth) ** 2) * smoothstep(0, 1, 4 * along * (1 - along));
      height[cell] = Math.min(height[cell], HEIGHT_STEPS * (BAR + depth * (BED - BAR)));
      clay[cell] = Math.max(clay[cell], CLAY_STEPS * depth);
    });
  }

  /** Lowers the land inside an outline, such as that of a mapped lake, to the height of a bar. */
  addHollow(outline: readonly Point[]): void {
    const [left, top, right, bottom] = boundsOf(outline);
    const [[, firstY], [, lastY]] = [
      this.grid.centreOf(this.grid.cellAt(left, top)),
      this.grid.centreOf(this.grid.cellAt(right, bottom)),
    ];
    for (let y = firstY; y <= lastY; y += CELL) {
      const crossings = outline
        .flatMap(([x1, y1], i) => {
          const [x0, y0] = outline.at(i - 1)!;
          return y0 > y === y1 > y ? [] : x0 + ((y - y0) / (y1 - y0)) * (x1 - x0);
        })
        .toSorted((a, b) => a - b);
      for (let i = 0; i < crossings.length; i += 2)
        for (
          let x = Math.max(crossings[i], this.grid.bounds[0]);
          x < Math.min(crossings[i + 1], this.grid.bounds[2]);
          x += CELL
        )
          this.state.height[this.grid.cellAt(x, y)] = HEIGHT_STEPS * BAR;
    }
    this.changes++;
  }

  /** Lays the mud of the ordinary floods in some of the show's seconds. Each height moves toward a ceiling, so all are bounded. */
  settleMud(river: Line, seconds: number): void {
    const { height, youth, clay, riverWidth } = this.state;
    const { floor, sides } = this.valley;
    const distances = this.#distances;
    const fine = 1 - Math.exp(-seconds / FILLING_SECONDS);
    const reach = COARSE_MUD_REACH * riverWidth;
    this.grid.measureDistances(river, distances);
    for (let cell = 0; cell < height.length; cell++) {
      const level = height[cell] / HEIGHT_STEPS;
      // Abandoned banks sink back to the plain, but the valley's sides stand.
      const settled = clamp(level, floor[cell], floor[cell] + sides[cell]);
      youth[cell] *= 1 - fine;
      let rise = fine * (settled - (CLAY_SETTLING * clay[cell]) / CLAY_STEPS - level);
      if (distances[cell] < 5 * reach) {
        // A young bar is still being washed, so it keeps little of this.
        const kept = 1 - (0.8 * youth[cell]) / YOUTH_STEPS;
        rise +=
          (seconds / COARSE_MUD_SECONDS) *
          kept *
          Math.exp(-distances[cell] / reach) *
          Math.max(0, floor[cell] + BANK_CEILING - level);
      }
      height[cell] += Math.round(HEIGHT_STEPS * rise);
    }
    this.state.seconds += seconds;
    this.changes++;
  }

  /** Lays one great flood's silt, which is thickest where its water was deepest. */
  addSilt(peakDepths: Float32Array): void {
    const { height } = this.state;
    this.changes++;
    for (let cell = 0; cell < height.length; cell++) {
      const room = Math.max(0, this.valley.floor[cell] + BANK_CEILING - height[cell] / HEIGHT_STEPS);
      height[cell] += HEIGHT_STEPS * Math.min(room, SILT_PER_METRE * peakDepths[cell]);
    }
  }

  /** Lowers `heights`, which include the valley's slope, to the bed of the river. */
  cutChannel(heights: Float32Array, river: Line): void {
    const { riverWidth } = this.state;
    this.grid.alongLine(river, Math.max(riverWidth, MIN_CHANNEL_WIDTH), (cell, distance) => {
      heights[cell] = Math.min(heights[cell], this.valley.slope[cell] + channelHeight(distance, riverWidth));
    });
  }

  save(): GroundState {
    return structuredClone(this.state);
  }
}

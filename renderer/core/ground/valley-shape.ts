import { LruMap } from "../basics/lru-map.ts";
import { smoothstep } from "../geometry/geometry.ts";
import { valueNoise } from "../geometry/noise.ts";
import { hardnessAt } from "../river/hard-ground.ts";
import { Grid } from "./grid.ts";
import { METRES_PER_UNIT, VALLEY_SLOPE } from "./heights.ts";

// In metres.
const UNDULATION = 1.5;
const OUTCROP_HEIGHT = 1.5;
/** The floor rises this much from its middle to its edges. */
const FLOOR_RISE = 1.8;
const SIDE_HEIGHT = 20;

/** A valley that no river has crossed. Each array has a value for each cell, and must not be changed. */
export interface ValleyShape {
  grid: Grid;
  /** The height that the even slope adds, which is 0 at the outlet. */
  slope: Float32Array;
  /** Above that slope: the floor, which mud builds back, and the sides, which stay cut once the river has cut them. */
  floor: Float32Array;
  sides: Float32Array;
  /** From 0 to 1. */
  hardness: Float32Array;
}

function shapeValley(grid: Grid, riverWidth: number): ValleyShape {
  const [slope, floor, sides, hardness] = Array.from({ length: 4 }, () => new Float32Array(grid.size));
  const { portrait, breadth } = grid.world;
  for (let cell = 0; cell < grid.size; cell++) {
    const [x, y] = grid.centreOf(cell);
    // Turned, so that no hill lines up with the grid.
    const noise = (size: number, layer: number): number =>
      valueNoise((0.8 * x - 0.6 * y) / size, (0.6 * x + 0.8 * y) / size, layer) - 0.5;
    const outward = Math.abs(portrait ? x : y) / (breadth / 2);
    // Gullies cut the sides where this noise is near 0.
    const gully = smoothstep(0.2, 0, Math.abs(noise(6, 13) + 0.35 * noise(2.2, 14)));
    const intoSide = outward + 0.26 * noise(15, 12) + 0.08 * noise(4, 15) - 0.05 * gully;
    slope[cell] = VALLEY_SLOPE * METRES_PER_UNIT * grid.upstreamOfOutlet(cell);
    hardness[cell] = hardnessAt(x, y, riverWidth);
    floor[cell] =
      UNDULATION * (noise(11, 10) + 0.4 * noise(3.7, 11)) +
      OUTCROP_HEIGHT * hardness[cell] +
      FLOOR_RISE * outward ** 2 -
      0.3;
    sides[cell] = SIDE_HEIGHT * smoothstep(0.8, 1.15, intoSide) * (1 - 0.3 * gully);
  }
  return { grid, slope, floor, sides, hardness };
}

const shapes = new LruMap<string, ValleyShape>(4);

/** The same world and river always have the same valley. */
export function valleyShape(aspect: number, riverWidth: number): ValleyShape {
  const key = `${aspect} ${riverWidth}`;
  if (!shapes.has(key)) shapes.set(key, shapeValley(new Grid(aspect), riverWidth));
  return shapes.get(key)!;
}

import { z } from "zod";
import type { Point } from "../geometry/geometry.ts";
import { CELL, type Line } from "../ground/grid.ts";
import { type Ground } from "../ground/ground.ts";
import { LOW_WATER, METRES_PER_UNIT, VALLEY_SLOPE } from "../ground/heights.ts";
import { normalFlow, ShallowWater, stableStep } from "./shallow-water.ts";

const CELL_METRES = CELL * METRES_PER_UNIT;
/** In metres: the channel, under the highest water that levees can hold. */
const MAX_DEPTH = 10;
const DRY_DEPTH = 0.03;
export const STEP_SECONDS = stableStep(CELL_METRES, MAX_DEPTH);

/** Manning's n. Land goes from bare to grown as its youth falls. */
export const ROUGHNESS = { water: 0.028, bare: 0.035, grown: 0.07, trees: 0.25 };
/** In the show's seconds. */
const GROWN_AGE = 40;
/** In world units. Any narrower, and a ditch would not join its cells side to side. */
const DITCH_HALF_WIDTH = 0.75 * CELL;

/** What people have built that water meets. */
export interface Obstacles {
  /** `crest` is in metres above the valley's slope. */
  levees: { points: readonly Point[]; crest: number }[];
  ditches: Line[];
  /** 1 in each cell that is planted. */
  trees: Uint8Array;
}

const floats = z.instanceof(Float32Array);
export const valleyFlowSchema = z.object({
  bed: floats,
  depth: floats,
  flows: z.array(floats).length(2),
  /** In cubic metres: all that has come in, counting what the channel held at first, and all that has left. */
  entered: z.number(),
  left: z.number(),
});
type ValleyFlowState = z.output<typeof valleyFlowSchema>;

/** Water that runs down the valley. It enters and leaves as if the valley went on unchanged beyond each end. */
export class ValleyFlow {
  readonly water: ShallowWater;
  entered: number;
  left: number;
  /** Manning's n for each cell, as of the last `setObstacles`. */
  readonly roughness: Float32Array;
  readonly #inlet: number[];
  readonly #outlet: number[];

  /** With no `saved` state, the river is at low water. Call `setObstacles` before the first step. */
  constructor(
    readonly ground: Ground,
    river: Line,
    saved?: ValleyFlowState,
  ) {
    const { grid, valley } = ground;
    const water = (this.water = new ShallowWater(grid.columns, grid.rows, CELL_METRES, STEP_SECONDS, DRY_DEPTH));
    this.roughness = new Float32Array(grid.size);
    [this.#inlet, this.#outlet] = [grid.section(0), grid.section(grid.sections - 1)];
    if (saved) {
      water.ground.set(saved.bed);
      water.depth.set(saved.depth);
      for (const [axis, { flow }] of water.faces.entries()) flow.set(saved.flows[axis]);
    } else {
      // A lake's own water is still, so the flood runs over it as over smooth land.
      water.ground.set(valley.slope.map((slope, cell) => slope + Math.max(ground.heightOf(cell), LOW_WATER)));
      this.cutChannel(river);
      water.depth.set(water.ground.map((bed, cell) => Math.max(0, valley.slope[cell] + LOW_WATER - bed)));
    }
    this.entered = saved?.entered ?? water.volume;
    this.left = saved?.left ?? 0;
  }

  /** In metres above the valley's slope. Where it is dry, this is the height of the land. */
  surfaceOf(cell: number): number {
    return this.water.ground[cell] + this.water.depth[cell] - this.ground.valley.slope[cell];
  }

  isChannel(cell: number): boolean {
    return this.water.ground[cell] < this.ground.valley.slope[cell] + LOW_WATER - 0.01;
  }

  /** In metres a second. Shallow water counts as 10 cm deep, or a film would seem to race. */
  velocityOf(cell: number, axis: number): number {
    const { flow, next } = this.water.faces[axis];
    return (flow[cell] + (flow[cell - next] ?? 0)) / 2 / Math.max(this.water.depth[cell], 0.1);
  }

  /** What passes one section across the valley. */
  dischargeAt(section: number): number {
    const { grid } = this.ground;
    const { flow } = this.water.faces[Number(grid.world.portrait)];
    return CELL_METRES * grid.section(section).reduce((sum, cell) => sum + flow[cell], 0);
  }

  /** The river has moved. Its old channel stays, as it is still full. Call `setObstacles` afterwards. */
  cutChannel(river: Line): void {
    this.ground.cutChannel(this.water.ground, river);
  }

  setObstacles({ levees, ditches, trees }: Obstacles): void {
    const { ground, water } = this;
    const { grid, valley } = ground;
    const bed = water.ground;
    for (const ditch of ditches)
      grid.alongLine(
        ditch,
        DITCH_HALF_WIDTH,
        (cell) => (bed[cell] = Math.min(bed[cell], valley.slope[cell] + LOW_WATER)),
      );
    for (let cell = 0; cell < grid.size; cell++) {
      const grown = Math.min(1, ground.ageOf(cell) / GROWN_AGE);
      const land = trees[cell] ? ROUGHNESS.trees : ROUGHNESS.bare + grown * (ROUGHNESS.grown - ROUGHNESS.bare);
      this.roughness[cell] = bed[cell] < valley.slope[cell] + LOW_WATER + 0.01 ? ROUGHNESS.water : land;
    }
    water.setFaces(this.roughness);
    for (const { points, crest } of levees) {
      for (let i = 1; i < points.length; i++)
        grid.facesCrossed(points[i - 1], points[i], (axis, cell) => {
          const { sill } = water.faces[axis];
          sill[cell] = Math.max(sill[cell], valley.slope[cell] + crest);
        });
    }
  }

  /** Takes some steps with a steady inflow. */
  advance(inflow: number, steps: number): void {
    const { depth } = this.water;
    const [inlet, outlet, roughness] = [this.#inlet, this.#outlet, this.roughness];
    const rate = STEP_SECONDS / CELL_METRES;
    const gains = this.inletFlows(inflow).map((flow) => flow * rate);
    let lost = 0;
    for (let step = 0; step < steps; step++) {
      for (let i = 0; i < inlet.length; i++) depth[inlet[i]] += gains[i];
      this.water.step();
      for (const cell of outlet) {
        if (depth[cell] <= DRY_DEPTH) continue;
        const loss = Math.min(depth[cell], rate * normalFlow(depth[cell], VALLEY_SLOPE, roughness[cell]));
        depth[cell] -= loss;
        lost += loss;
      }
    }
    this.left += lost * CELL_METRES ** 2;
    this.entered += inflow * steps * STEP_SECONDS;
  }

  /** The flow per width into each cell of the first section, at the level that would carry the whole inflow. */
  inletFlows(inflow: number): number[] {
    const bed = this.water.ground;
    const flowsAt = (level: number): number[] =>
      this.#inlet.map((cell) => normalFlow(level - bed[cell], VALLEY_SLOPE, this.roughness[cell]));
    const total = (flows: number[]): number => CELL_METRES * flows.reduce((sum, flow) => sum + flow);
    let low = Math.min(...this.#inlet.map((cell) => bed[cell]));
    let high = low + MAX_DEPTH;
    while (high - low > 0.02) {
      const middle = (low + high) / 2;
      if (total(flowsAt(middle)) < inflow) low = middle;
      else high = middle;
    }
    const flows = flowsAt(high);
    const excess = total(flows) / inflow;
    return flows.map((flow) => flow / excess);
  }

  save(): ValleyFlowState {
    const { water, entered, left } = this;
    const flows = water.faces.map(({ flow }) => flow.slice());
    return { bed: water.ground.slice(), depth: water.depth.slice(), flows, entered, left };
  }
}

import { createTexture, setTextureFromArray } from "twgl.js";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { Rectangle } from "#core/geometry/geometry.ts";
import { CLAY_STEPS, Ground, YOUTH_STEPS } from "#core/ground/ground.ts";
import { BAR, BED, CLAY_SETTLING, FILLING_SECONDS, LOW_WATER } from "#core/ground/heights.ts";
import { groundOf } from "#core/ground/keyframe.ts";
import { valleyShape } from "#core/ground/valley-shape.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { Uniforms } from "../gl/program.ts";

/**
 * The ground's keyframe, for include/terrain.glsl. Each texel has the height that the land is settling toward, its
 * clay, its hardness and its youth. The shader takes off again what youth and clay lower it by, from the lines, which are finer.
 */
export class TerrainTexture {
  readonly #texture: WebGLTexture;
  #loaded: { source: object; bounds: Rectangle } | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = createTexture(gl, { minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE, width: 1, height: 1 });
  }

  uniforms(history: RecentHistory, { shownTick, world, riverWidth }: Snapshot): Uniforms {
    const keyframe = history.groundAt(shownTick);
    const aspect = world[2] / world[3];
    const source = keyframe ?? valleyShape(aspect, riverWidth);
    if (source !== this.#loaded?.source) {
      const ground = keyframe ? groundOf(keyframe) : Ground.untouched(aspect, riverWidth);
      this.#load(ground);
      this.#loaded = { source, bounds: ground.grid.bounds };
    }
    return {
      u_terrain: this.#texture,
      u_terrainBounds: this.#loaded.bounds,
      u_terrainAge: (history.landTickAt(shownTick) - (keyframe?.landTick ?? 0)) / TICKS_PER_SECOND,
      u_heights: [BED, LOW_WATER, BAR, CLAY_SETTLING],
      u_fillingSeconds: FILLING_SECONDS,
    };
  }

  #load(ground: Ground): void {
    const { grid, valley, state } = ground;
    const { columns, size } = grid;
    const youthOf = (cell: number): number => state.youth[cell] / YOUTH_STEPS;
    const clayOf = (cell: number): number => state.clay[cell] / CLAY_STEPS;
    const settled = valley.floor.map((_, cell) => {
      const hollow = CLAY_SETTLING + youthOf(cell) * (BAR - BED - CLAY_SETTLING);
      return ground.heightOf(cell) - BAR * youthOf(cell) + clayOf(cell) * hollow;
    });
    const texels = new Float32Array(4 * size);
    for (let cell = 0; cell < size; cell++) {
      // A cell on a young bank is part bar and part plain, which would give a lake's shore the grid's steps.
      const around = settled[cell - 1] + settled[cell + 1] + settled[cell - columns] + settled[cell + columns];
      const smoothing = Number.isNaN(around) ? 0 : Math.min(0.8, 4 * youthOf(cell));
      texels[4 * cell] = smoothing > 0 ? settled[cell] + smoothing * (around / 4 - settled[cell]) : settled[cell];
      texels[4 * cell + 1] = clayOf(cell);
      texels[4 * cell + 2] = valley.hardness[cell];
      texels[4 * cell + 3] = youthOf(cell);
    }
    const { gl } = this;
    setTextureFromArray(gl, this.#texture, texels, {
      width: grid.columns,
      height: grid.rows,
      internalFormat: gl.RGBA16F,
    });
  }
}

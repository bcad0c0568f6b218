import { createTexture, setTextureFromArray } from "twgl.js";
import type { Grid } from "#core/ground/grid.ts";
import type { Ground } from "#core/ground/ground.ts";
import { groundOf } from "#core/ground/keyframe.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import {
  CELLS_PER_VELOCITY,
  SILTED,
  surfaceOfCode,
  velocityOfCode,
  WATER_KEYFRAME_INTERVAL,
} from "#core/water/keyframe.ts";
import type { Uniforms } from "../gl/program.ts";

/** In metres. A dry cell this little below a wet one is still its shore. */
const SHORE_TOLERANCE = 0.12;

/** A flood between two keyframes, for layers/flood.glsl. */
export class FloodTextures {
  readonly #surface: WebGLTexture;
  readonly #velocity: WebGLTexture;
  #land: { keyframe: object; ground: Ground } | undefined;
  #loaded = { keyframe: {}, share: NaN };
  #levels = new Float32Array();
  #texels = new Float32Array();

  constructor(private readonly gl: WebGL2RenderingContext) {
    const options = { minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE, width: 1, height: 1 };
    this.#surface = createTexture(gl, options);
    this.#velocity = createTexture(gl, options);
  }

  /** Undefined if there is no flood at that tick. */
  uniforms(history: RecentHistory, tick: number): Uniforms | undefined {
    const [before, after = before] = history.waterAround(tick) ?? [];
    const keyframe = history.groundAt(tick + WATER_KEYFRAME_INTERVAL);
    if (!before || !after || keyframe?.aspect !== before.aspect) return undefined;
    if (this.#land?.keyframe !== keyframe) this.#land = { keyframe, ground: groundOf(keyframe) };
    const { ground } = this.#land;
    const share = after === before ? 0 : (tick - before.tick) / (after.tick - before.tick);
    if (before !== this.#loaded.keyframe || share !== this.#loaded.share) {
      this.#loadSurface(ground, before.surface, after.surface, share);
      this.#loadVelocity(ground.grid, before.velocity, after.velocity, share);
      this.#loaded = { keyframe: before, share };
    }
    const faded = before.faded + share * (after.faded - before.faded);
    return { u_surface: this.#surface, u_velocity: this.#velocity, u_waterBounds: ground.grid.bounds, u_faded: faded };
  }

  /**
   * Each texel has the water's level times a weight, that weight, and whether the flood has been there. The level runs
   * on under the shore, so that the fine ground decides where the edge lies. It does not run on past a levee.
   */
  #loadSurface(ground: Ground, before: Uint8Array, after: Uint8Array, share: number): void {
    const { columns, rows, size } = ground.grid;
    if (this.#levels.length !== size)
      [this.#levels, this.#texels] = [new Float32Array(size), new Float32Array(4 * size)];
    const [levels, texels] = [this.#levels, this.#texels];
    for (let cell = 0; cell < size; cell++) {
      const from = surfaceOfCode(before[cell]);
      const to = surfaceOfCode(after[cell]);
      // Water that comes or goes between the two rises from under the land, or sinks into it.
      const dry = Math.min(ground.heightOf(cell), from ?? to ?? 0) - SHORE_TOLERANCE;
      levels[cell] =
        from === undefined && to === undefined ? -Infinity : (from ?? dry) * (1 - share) + (to ?? dry) * share;
    }
    for (let cell = 0; cell < size; cell++) {
      let level = levels[cell];
      if (level === -Infinity && cell > columns && cell < size - columns - 1) {
        for (let above = cell - columns; above <= cell + columns; above += columns)
          level = Math.max(level, levels[above - 1], levels[above], levels[above + 1]);
        if (level > ground.heightOf(cell) + SHORE_TOLERANCE) level = -Infinity;
      }
      texels[4 * cell] = level === -Infinity ? 0 : level;
      texels[4 * cell + 1] = level === -Infinity ? 0 : 1;
      texels[4 * cell + 2] = before[cell] >= SILTED ? 1 : 0;
    }
    setTextureFromArray(this.gl, this.#surface, texels, {
      width: columns,
      height: rows,
      internalFormat: this.gl.RGBA16F,
    });
  }

  #loadVelocity({ columns, rows }: Grid, before: Uint8Array, after: Uint8Array, share: number): void {
    const squares = before.length / 2;
    const texels = this.#levels.subarray(0, before.length);
    for (let i = 0; i < texels.length; i++) {
      const at = (i >> 1) + (i & 1) * squares;
      texels[i] = velocityOfCode(before[at] + share * (after[at] - before[at]));
    }
    const size = { width: columns / CELLS_PER_VELOCITY, height: rows / CELLS_PER_VELOCITY };
    setTextureFromArray(this.gl, this.#velocity, texels, { ...size, internalFormat: this.gl.RG16F });
  }
}

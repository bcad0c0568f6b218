import { createTexture, setTextureFromArray } from "twgl.js";
import { expand, type Rectangle } from "#core/geometry/geometry.ts";
import { hardnessAt } from "#core/river/hard-ground.ts";
import type { Uniforms } from "../gl/program.ts";

const TEXELS_PER_UNIT = 4;
/** In world units. The shader samples a little outside the view. */
const MARGIN = 1;

/** The physics' own hard ground as a texture, so that the picture shows it exactly where the river meets it. */
export class HardnessTexture {
  readonly #texture: WebGLTexture;
  #loadedKey = "";

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = createTexture(gl, { minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE, width: 1, height: 1 });
  }

  /** Fills the texture again if the view or the river's width has changed. */
  uniforms(viewBounds: Rectangle, riverWidth: number): Uniforms {
    // Whole units, so that the tiles of a print sample the same points.
    const bounds = expand(viewBounds, MARGIN).map(Math.round) as Rectangle;
    const key = `${bounds.join()} ${riverWidth}`;
    if (key !== this.#loadedKey) this.#load(bounds, riverWidth);
    this.#loadedKey = key;
    return { u_hardness: this.#texture, u_hardnessBounds: bounds };
  }

  #load([left, top, right, bottom]: Rectangle, riverWidth: number): void {
    const width = (right - left) * TEXELS_PER_UNIT;
    const height = (bottom - top) * TEXELS_PER_UNIT;
    const values = new Float32Array(width * height).map((_, i) => {
      const x = left + ((i % width) + 0.5) / TEXELS_PER_UNIT;
      const y = top + (Math.floor(i / width) + 0.5) / TEXELS_PER_UNIT;
      return hardnessAt(x, y, riverWidth);
    });
    setTextureFromArray(this.gl, this.#texture, values, { width, height, internalFormat: this.gl.R16F });
  }
}

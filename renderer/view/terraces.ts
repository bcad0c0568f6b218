import { createTexture, setTextureFromArray } from "twgl.js";
import { gaussian } from "../river/geometry.ts";
import { CELLS_PER_WIDTH, type DeepTime } from "../show/deep-time.ts";
import type { Uniforms } from "./gl.ts";

const RADIUS = 5;
const KERNEL = Float32Array.from({ length: 2 * RADIUS + 1 }, (_, i) => gaussian(i - RADIUS, 1.4) / 3.5);

/** Blurs along rows, and writes them as columns. Twice makes a whole blur. */
function blurAndTurn(values: ArrayLike<number>, columns: number, rows: number): Float32Array {
  const turned = new Float32Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      let sum = 0;
      for (let k = Math.max(-RADIUS, -column); k <= RADIUS && column + k < columns; k++)
        sum += KERNEL[k + RADIUS] * values[row * columns + column + k];
      turned[column * rows + row] = sum;
    }
  }
  return turned;
}

/** Deep time as a texture. */
export class Terraces {
  readonly uniforms: Uniforms;
  readonly #texture: WebGLTexture;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = createTexture(gl, { internalFormat: gl.R32F, minMag: gl.NEAREST, width: 1, height: 1 });
    this.uniforms = { u_deep: this.#texture, u_deepCells: CELLS_PER_WIDTH };
  }

  load({ counts, columns, rows }: DeepTime): void {
    const { gl } = this;
    const levels = blurAndTurn(blurAndTurn(counts, columns, rows), rows, columns).map((count) => Math.log2(1 + count));
    const size = { width: columns || 1, height: rows || 1 };
    setTextureFromArray(gl, this.#texture, columns ? levels : new Float32Array(1), {
      ...size,
      internalFormat: gl.R32F,
    });
  }
}

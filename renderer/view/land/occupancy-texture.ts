import { createTexture, setTextureFromArray } from "twgl.js";
import { gaussian } from "#core/geometry/geometry.ts";
import { CELLS_PER_UNIT, type OccupancyGrid } from "#core/history/occupancy-grid.ts";
import type { Uniforms } from "../gl/program.ts";

const BLUR_RADIUS = 5;
const BLUR_SIGMA = 1.4;
const KERNEL = Float32Array.from(
  { length: 2 * BLUR_RADIUS + 1 },
  (_, i) => gaussian(i - BLUR_RADIUS, BLUR_SIGMA) / (BLUR_SIGMA * Math.sqrt(2 * Math.PI)),
);

/** Blurs each row, and writes it as a column. Two calls make a two-dimensional blur. */
function blurAndTranspose(values: ArrayLike<number>, columns: number, rows: number): Float32Array {
  const transposed = new Float32Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      let sum = 0;
      for (let k = Math.max(-BLUR_RADIUS, -column); k <= BLUR_RADIUS && column + k < columns; k++)
        sum += KERNEL[k + BLUR_RADIUS] * values[row * columns + column + k];
      transposed[column * rows + row] = sum;
    }
  }
  return transposed;
}

/** The occupancy grid as a texture, blurred and on a logarithmic scale. */
export class OccupancyTexture {
  readonly uniforms: Uniforms;
  readonly #texture: WebGLTexture;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = createTexture(gl, { minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE, width: 1, height: 1 });
    this.uniforms = { u_occupancy: this.#texture, u_occupancyCells: CELLS_PER_UNIT };
  }

  load({ counts, columns, rows }: OccupancyGrid): void {
    const { gl } = this;
    const levels = blurAndTranspose(blurAndTranspose(counts, columns, rows), rows, columns).map((count) =>
      Math.log2(1 + count),
    );
    const size = { width: columns || 1, height: rows || 1 };
    setTextureFromArray(gl, this.#texture, columns ? levels : new Float32Array(1), {
      ...size,
      internalFormat: gl.R16F,
    });
  }
}

import { createTexture, type ProgramInfo } from "twgl.js";
import vertex from "../../shaders/line.vertex.glsl";
import { LINE_STRIDE } from "../protocol.ts";
import { norm } from "../river/geometry.ts";
import { subdivide } from "../show/line.ts";
import { compile, type Uniforms, use, type Viewport } from "./gl.ts";

const POINTS_PER_ROW = 512;
const ROWS = 64;
/** Segments per instance. Software renderers pay for each instance as for a whole draw call. */
const RUN = 128;
/** In pixels. A longer segment would show as a straight piece of a curve. */
const LONGEST_SEGMENT = 16;
/** For opaque water only: in segments this short, a sharp corner folds over itself. */
export const FINE_SEGMENT = 8;

/** Thick lines as instanced strips, which read their points from a texture. */
export class Lines {
  readonly #points: WebGLTexture;
  #count = 0;
  /** In pixels. */
  #segment = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#points = createTexture(gl, {
      width: 2 * POINTS_PER_ROW,
      height: ROWS,
      internalFormat: gl.RGB32F,
      minMag: gl.NEAREST,
    });
  }

  program(fragment: string): ProgramInfo {
    return compile(this.gl, vertex, fragment);
  }

  /** Makes this the line that `draw` draws. */
  load(coarse: Float32Array, { u_pixel }: Viewport, longest = LONGEST_SEGMENT): void {
    const { gl } = this;
    let line = coarse;
    const segment = (): number => norm(line[LINE_STRIDE] - line[0], line[LINE_STRIDE + 1] - line[1]) / u_pixel;
    while (segment() > longest && 2 * line.length <= LINE_STRIDE * POINTS_PER_ROW * ROWS)
      line = subdivide(line, LINE_STRIDE);
    this.#segment = segment();
    this.#count = Math.min(line.length / LINE_STRIDE, POINTS_PER_ROW * ROWS);
    gl.bindTexture(gl.TEXTURE_2D, this.#points);
    for (let first = 0; first < this.#count; first += POINTS_PER_ROW) {
      const texels = 2 * Math.min(POINTS_PER_ROW, this.#count - first);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        first / POINTS_PER_ROW,
        texels,
        1,
        gl.RGB,
        gl.FLOAT,
        line,
        first * LINE_STRIDE,
      );
    }
  }

  draw(program: ProgramInfo, ...uniforms: Uniforms[]): void {
    this.#draw(program, 1, uniforms);
  }

  /** With fewer corners, for what has no sharp edge. In software, a wide strip of slivers is slow. */
  drawSoft(program: ProgramInfo, ...uniforms: Uniforms[]): void {
    this.#draw(program, this.#segment < LONGEST_SEGMENT / 2 ? 2 : 1, uniforms);
  }

  #draw(program: ProgramInfo, stride: number, uniforms: Uniforms[]): void {
    const { gl } = this;
    if (this.#count < 2) return;
    use(
      gl,
      program,
      { u_points: this.#points, u_count: this.#count, u_run: RUN, u_stride: stride, u_reach: 1 },
      ...uniforms,
    );
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * (RUN + 1), Math.ceil((this.#count - 1) / (RUN * stride)));
  }
}

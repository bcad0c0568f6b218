import { createProgramInfo, type ProgramInfo, setUniforms } from "twgl.js";
import type { Rectangle } from "../../core/river/geometry.ts";

/** The uniforms of include/viewport.glsl: the rectangle of the world being drawn, and a pixel's size in world units. */
export interface Viewport {
  u_viewBounds: Rectangle;
  u_pixelSize: number;
}

/** A compiled shader program, typed by the uniforms that it needs. */
export class Program<Uniforms extends object> {
  readonly #info: ProgramInfo;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
  ) {
    const errors: string[] = [];
    // twgl's `callback` option would make compiling asynchronous, so only errors are collected.
    this.#info = createProgramInfo(gl, [vertex, fragment], { errorCallback: (message) => errors.push(message) });
    if (!this.#info) throw new Error(`A shader did not compile: ${errors.join("\n")}`);
  }

  use(uniforms: Uniforms): void {
    this.gl.useProgram(this.#info.program);
    setUniforms(this.#info, uniforms);
  }
}

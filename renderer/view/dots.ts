import type { ProgramInfo } from "twgl.js";
import vertex from "../../shaders/dot.vertex.glsl";
import { DOT_STRIDE } from "../protocol.ts";
import { compile, type Uniforms, use } from "./gl.ts";

/** Sparks and ripples: one instanced quad each. */
export class Dots {
  readonly #program: ProgramInfo;
  readonly #buffer: WebGLBuffer;
  readonly #layout: WebGLVertexArrayObject;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    fragment: string,
  ) {
    this.#program = compile(gl, vertex, fragment);
    this.#buffer = gl.createBuffer();
    this.#layout = gl.createVertexArray();
    gl.bindVertexArray(this.#layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, DOT_STRIDE, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(0, 1);
    gl.bindVertexArray(null);
  }

  draw(dots: Float32Array, ...uniforms: Uniforms[]): void {
    const { gl } = this;
    if (dots.length === 0) return;
    use(gl, this.#program, ...uniforms);
    gl.bindVertexArray(this.#layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, dots, gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, dots.length / DOT_STRIDE);
    gl.bindVertexArray(null);
  }
}

import vertex from "#shaders/vertex/sprite.glsl";
import { SPRITE_STRIDE } from "#core/picture/snapshot.ts";
import type { Draw, Programs } from "./program.ts";

interface SpriteDraw extends Draw {
  sprites: Float32Array;
  /** In world units. */
  radius: number;
}

/** Draws small round things, such as sparks and ripples, as one instanced quad each. */
export class SpriteRenderer {
  readonly #buffer: WebGLBuffer;
  readonly #vertexArray: WebGLVertexArrayObject;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
  ) {
    this.#buffer = gl.createBuffer();
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, SPRITE_STRIDE, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(0, 1);
    gl.bindVertexArray(null);
  }

  /** Returns a function that draws sprites with a fragment shader. */
  compile(fragment: string): (draw: SpriteDraw) => void {
    const { gl } = this;
    const program = this.programs.add(vertex, fragment);
    return ({ sprites, radius, ...draw }) => {
      if (sprites.length === 0) return;
      program.use(draw, { u_radius: radius });
      gl.bindVertexArray(this.#vertexArray);
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
      gl.bufferData(gl.ARRAY_BUFFER, sprites, gl.STREAM_DRAW);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, sprites.length / SPRITE_STRIDE);
      gl.bindVertexArray(null);
    };
  }
}

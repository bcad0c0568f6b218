import blendOnly from "#shaders/effects/blend-only.glsl";
import vertex from "#shaders/vertex/fullscreen.glsl";
import type { Blend } from "./blend.ts";
import { type Draw, Programs } from "./program.ts";
import { RibbonRenderer } from "./ribbon-renderer.ts";
import { SpriteRenderer } from "./sprite-renderer.ts";

export type FullscreenPass = (draw: Draw) => void;

/** The three ways to draw on one WebGL context: ribbons, sprites, and passes over the whole target. */
export class Graphics {
  readonly programs: Programs;
  readonly ribbons: RibbonRenderer;
  readonly sprites: SpriteRenderer;
  readonly #blendOnly: FullscreenPass;

  constructor(readonly gl: WebGL2RenderingContext) {
    if (!gl.getExtension("EXT_color_buffer_float")) gl.getExtension("EXT_color_buffer_half_float");
    this.programs = new Programs(gl);
    this.ribbons = new RibbonRenderer(gl, this.programs);
    this.sprites = new SpriteRenderer(gl, this.programs);
    this.#blendOnly = this.fullscreen(blendOnly);
  }

  /** Returns a function that runs a fragment shader over the whole target. */
  fullscreen(fragment: string): FullscreenPass {
    const program = this.programs.add(vertex, fragment);
    return (draw) => {
      program.use(draw);
      this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
    };
  }

  /** Applies a multiplying blend to the whole target. */
  multiply(blend: Blend): void {
    this.#blendOnly({ blend });
  }

  /** Limits what `draw` draws to a rectangle of pixels, measured from the bottom left. */
  clipped([x, y, width, height]: [number, number, number, number], draw: () => void): void {
    const { gl } = this;
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(x, y, width, height);
    draw();
    gl.disable(gl.SCISSOR_TEST);
  }

  bindCanvas(): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }
}

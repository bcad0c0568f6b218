import blendOnly from "#shaders/effects/blend-only.glsl";
import groundVertex from "#shaders/vertex/ground.glsl";
import vertex from "#shaders/vertex/fullscreen.glsl";
import type { Blend } from "./blend.ts";
import { type Draw, Programs, type Uniforms } from "./program.ts";
import { RibbonRenderer } from "./ribbon-renderer.ts";
import { SpriteRenderer } from "./sprite-renderer.ts";
import { Viewport } from "./viewport.ts";
import { RenderTarget } from "./render-target.ts";

export type FullscreenPass = (draw: Draw) => void;

/** The three ways to draw on one WebGL context: ribbons, sprites, and passes over the whole target. */
export class Graphics {
  readonly programs: Programs;
  readonly ribbons: RibbonRenderer;
  readonly sprites: SpriteRenderer;
  /** Whether each frame must be given less to do. */
  isSlow: boolean;
  readonly #blendOnly: FullscreenPass;

  constructor(readonly gl: WebGL2RenderingContext) {
    if (!gl.getExtension("EXT_color_buffer_float")) gl.getExtension("EXT_color_buffer_half_float");
    this.programs = new Programs(gl);
    this.isSlow = this.programs.isSoftware;
    this.ribbons = new RibbonRenderer(gl, this.programs);
    this.sprites = new SpriteRenderer(gl, this.programs);
    this.#blendOnly = this.fullscreen(blendOnly);
  }

  /** Returns a function that runs a fragment shader over the whole target. */
  fullscreen(fragment: string): FullscreenPass {
    return this.#trianglePass(vertex, fragment);
  }

  /** The same, over all of it that shows land. The shader is told where in the world each pixel is. */
  ground(fragment: string): FullscreenPass {
    return this.#trianglePass(groundVertex, fragment);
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

  /** Chooses what the next draws go on, and through what viewport. With no target, it is the canvas. */
  bind(viewport: Viewport, target?: RenderTarget): void {
    const { gl, programs } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
    gl.viewport(0, 0, ...viewport.size);
    programs.target = target;
    if (viewport !== this.ribbons.viewport) this.share(viewport.uniforms);
    this.ribbons.viewport = viewport;
  }

  /** Gives uniforms to every later draw. */
  share(uniforms: Uniforms): void {
    Object.assign(this.programs.shared, uniforms);
  }

  #trianglePass(vertexShader: string, fragment: string): FullscreenPass {
    const program = this.programs.add(vertexShader, fragment);
    return (draw) => {
      program.use(draw);
      this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
    };
  }
}

import fragment from "#shaders/effects/cross-fade.glsl";
import { smoothstep } from "#core/geometry/geometry.ts";
import type { FullscreenPass, Graphics } from "./gl/graphics.ts";
import { RenderTarget } from "./gl/render-target.ts";
import { Viewport } from "./gl/viewport.ts";

/** Keeps a copy of one frame, and fades it out over the frames that follow. Times are in milliseconds. */
export class CrossFade {
  #fading: { picture: RenderTarget; start: number; duration: number } | undefined;
  readonly #drawPicture: FullscreenPass;

  constructor(private readonly graphics: Graphics) {
    this.#drawPicture = graphics.fullscreen(fragment);
  }

  get running(): boolean {
    return this.#fading !== undefined;
  }

  /** Starts fading from what is on the canvas now. */
  start(viewport: Viewport, now: number, duration: number): void {
    const { gl } = this.graphics;
    this.cancel();
    const picture = new RenderTarget(gl, viewport.size, { internalFormat: gl.RGB8 });
    this.graphics.bind(viewport);
    gl.bindTexture(gl.TEXTURE_2D, picture.texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.#fading = { picture, start: now, duration };
  }

  draw(now: number): void {
    if (!this.#fading) return;
    const { picture, start, duration } = this.#fading;
    if (now >= start + duration) return this.cancel();
    const uniforms = { u_picture: picture.texture, u_opacity: smoothstep(duration, 0, now - start) };
    this.#drawPicture({ uniforms });
  }

  cancel(): void {
    this.#fading?.picture.dispose();
    this.#fading = undefined;
  }
}

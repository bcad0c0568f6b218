import copy from "../../shaders/copy.fragment.glsl";
import { smoothstep } from "../river/geometry.ts";
import { blend, Target } from "./gl.ts";
import type { Screen } from "./screen.ts";

/** Holds a frame over the ones that follow, and lets it fade. */
export class Dissolve {
  #held: { picture: Target; since: number; duration: number } | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly screen: Screen,
  ) {}

  /** Takes what is on the canvas now. Times are in milliseconds. */
  hold(now: number, duration: number): void {
    const { gl } = this;
    this.release();
    const picture = new Target(gl, gl.RGB8);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, picture.texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.#held = { picture, since: now, duration };
  }

  draw(now: number): void {
    if (!this.#held) return;
    const { picture, since, duration } = this.#held;
    if (now >= since + duration) return this.release();
    blend(this.gl);
    this.screen.draw(copy, { u_picture: picture.texture, u_opacity: smoothstep(duration, 0, now - since) });
  }

  release(): void {
    this.#held?.picture.dispose();
    this.#held = undefined;
  }
}

import { createFramebufferInfo, type FramebufferInfo } from "twgl.js";

/** A texture the size of the canvas, to draw into. */
export class RenderTarget {
  readonly #info: FramebufferInfo;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    internalFormat: number = gl.RGBA8,
  ) {
    this.#info = createFramebufferInfo(gl, [{ internalFormat, minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE }]);
  }

  get texture(): WebGLTexture {
    return this.#info.attachments[0];
  }

  bind(): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.#info.framebuffer);
    this.gl.viewport(0, 0, this.#info.width, this.#info.height);
  }

  copyTo(other: RenderTarget): void {
    const { gl } = this;
    const { framebuffer, width, height } = this.#info;
    other.bind();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.#info.framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}

import { createFramebufferInfo, type FramebufferInfo } from "twgl.js";
import type { Point } from "#core/geometry/geometry.ts";

interface TargetOptions {
  internalFormat?: number;
  filter?: number;
  hasDepth?: boolean;
  /** Adds a second texture, for what shaders write to `o_shape`. See include/shape.glsl. */
  hasShape?: boolean;
}

/** A texture to draw into. `Graphics.bind` chooses it. */
export class RenderTarget {
  readonly #info: FramebufferInfo;
  readonly #textures: number;
  #outputs: number;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly size: Point,
    { internalFormat = gl.RGBA8, filter = gl.LINEAR, hasDepth = false, hasShape = false }: TargetOptions = {},
  ) {
    const colour = { internalFormat, minMag: filter, wrap: gl.CLAMP_TO_EDGE };
    const attachments = [
      colour,
      ...(hasShape ? [colour] : []),
      ...(hasDepth ? [{ format: gl.DEPTH_COMPONENT16 }] : []),
    ];
    this.#info = createFramebufferInfo(gl, attachments, ...size);
    this.#outputs = this.#textures = hasShape ? 2 : 1;
  }

  get framebuffer(): WebGLFramebuffer {
    return this.#info.framebuffer;
  }

  get texture(): WebGLTexture {
    return this.#info.attachments[0];
  }

  get shape(): WebGLTexture {
    return this.#info.attachments[1];
  }

  /** WebGL refuses a draw whose shader has no output for a texture that is switched on. Call while this is bound. */
  drawTo(outputs: number): void {
    const used = Math.min(outputs, this.#textures);
    if (used !== this.#outputs)
      this.gl.drawBuffers([this.gl.COLOR_ATTACHMENT0, this.gl.COLOR_ATTACHMENT1].slice(0, used));
    this.#outputs = used;
  }

  /** Copies this to whatever is being drawn on. In software it is far faster than a pass with a shader. */
  blit(): void {
    const { gl } = this;
    const { framebuffer, width, height } = this.#info;
    const previous = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, previous);
  }

  dispose(): void {
    const { framebuffer, attachments } = this.#info;
    this.gl.deleteFramebuffer(framebuffer);
    for (const texture of attachments.slice(0, this.#textures)) this.gl.deleteTexture(texture);
    this.gl.deleteRenderbuffer(attachments[this.#textures] ?? null);
  }
}

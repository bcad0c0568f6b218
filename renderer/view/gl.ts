import { createFramebufferInfo, createProgramInfo, type FramebufferInfo, type ProgramInfo, setUniforms } from "twgl.js";
import type { Palette } from "../../config/presets.ts";
import type { Rectangle } from "../river/geometry.ts";

export type Uniforms = Record<string, unknown>;
/** The rectangle of the world that is being drawn, and the size of a pixel in it. */
export type Viewport = { u_frame: Rectangle; u_pixel: number };
export type Rgb = [red: number, green: number, blue: number];

/** Every edge is smoothed by its shader, so none of the default buffers is needed. They triple the cost in software. */
export function openContext(canvas: HTMLCanvasElement | OffscreenCanvas): WebGL2RenderingContext | null {
  return canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: "high-performance",
  });
}

export function rendererName(gl: WebGL2RenderingContext): string {
  return String(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

export function compile(gl: WebGL2RenderingContext, vertex: string, fragment: string): ProgramInfo {
  const problems: string[] = [];
  // Not twgl's own callback, which would make compiling asynchronous.
  const program = createProgramInfo(gl, [vertex, fragment], { errorCallback: (message) => problems.push(message) });
  if (!program) throw new Error(`A shader did not compile: ${problems.join("\n")}`);
  return program;
}

export function use(gl: WebGL2RenderingContext, program: ProgramInfo, ...uniforms: Uniforms[]): void {
  gl.useProgram(program.program);
  setUniforms(program, uniforms);
}

/** Shaders give premultiplied colour, so an alpha of 0 adds light and an alpha of 1 covers. */
export function blend(gl: WebGL2RenderingContext): void {
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

export function rgb(hex: string): Rgb {
  const channel = (at: number): number => parseInt(hex.slice(at, at + 2), 16) / 255;
  return [channel(1), channel(3), channel(5)];
}

/** Every colour of a palette as a uniform: `u_river` and so on. */
export function colours(palette: Palette): Uniforms {
  return Object.fromEntries(Object.entries(palette).map(([role, hex]) => [`u_${role}`, rgb(hex)]));
}

export function mix(from: Rgb, to: Rgb, amount: number): Rgb {
  return from.map((value, i) => value + (to[i] - value) * amount) as Rgb;
}

/** A texture the size of the canvas, to draw into. */
export class Target {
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

  dispose(): void {
    this.gl.deleteFramebuffer(this.#info.framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}

/** A lost context draws nothing and says nothing, which would leave an export blank. */
export function checkContext(gl: WebGL2RenderingContext): void {
  if (gl.isContextLost()) throw new Error("the graphics driver stopped");
}

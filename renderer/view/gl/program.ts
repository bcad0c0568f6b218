import { createProgramInfo, type ProgramInfo, type ProgramOptions, setUniforms } from "twgl.js";
import type { Rectangle } from "#core/geometry/geometry.ts";

/** The uniforms of include/viewport.glsl: the rectangle of the world being drawn, and a pixel's size in world units. */
export interface Viewport {
  u_viewBounds: Rectangle;
  u_pixelSize: number;
}

/** A shader program, typed by the uniforms that it needs. */
export class Program<Uniforms extends object> {
  #info: ProgramInfo | undefined;
  #isStarted = false;
  readonly #errors = new Set<string>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly vertex: string,
    readonly fragment: string,
  ) {}

  /** Starts compiling in the background, unless it has started. Returns whether it has finished. */
  prepare(): boolean {
    if (!this.#isStarted) this.#compile({ callback: (_, info) => (this.#info = info as ProgramInfo | undefined) });
    this.#throwIfFailed();
    return this.#info !== undefined;
  }

  /** If it has not been prepared, this blocks while it compiles. */
  use(uniforms: Uniforms): void {
    this.#info ??= this.#compile();
    this.#throwIfFailed();
    this.gl.useProgram(this.#info.program);
    setUniforms(this.#info, uniforms);
  }

  /** With a `callback`, twgl returns nothing, and polls KHR_parallel_shader_compile. */
  #compile(options?: ProgramOptions): ProgramInfo {
    this.#isStarted = true;
    const errorCallback = (message: string): void => void this.#errors.add(message);
    return createProgramInfo(this.gl, [this.vertex, this.fragment], { ...options, errorCallback });
  }

  #throwIfFailed(): void {
    if (this.#errors.size > 0) throw new Error(`A shader did not compile: ${[...this.#errors].join("\n")}`);
  }
}

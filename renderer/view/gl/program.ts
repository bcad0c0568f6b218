import { createProgramInfo, type ProgramInfo, type ProgramOptions, setUniforms } from "twgl.js";
import { type Blend, setBlend } from "./blend.ts";

/** Values by their names in a shader. The strict-shader test fails on any that a shader reads and is not given. */
export type Uniforms = Record<`u_${string}`, number | readonly number[] | WebGLTexture | undefined>;

export interface Draw {
  uniforms?: Uniforms;
  /** Default "over". */
  blend?: Blend;
}

export class Program {
  #info: ProgramInfo | undefined;
  #isStarted = false;
  readonly #outputs: number;
  readonly #errors = new Set<string>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
    private readonly vertex: string,
    private readonly fragment: string,
  ) {
    this.#outputs = fragment.includes("o_shape") ? 2 : 1;
  }

  /** Starts compiling in the background, unless it has started. Returns whether it has finished. */
  prepare(): boolean {
    if (!this.#isStarted) this.#compile({ callback: (_, info) => (this.#info = info as ProgramInfo | undefined) });
    this.#throwIfFailed();
    return this.#info !== undefined;
  }

  /** If it has not been prepared, this blocks while it compiles. */
  use({ uniforms, blend = "over" }: Draw, own?: Uniforms): void {
    this.#info ??= this.#compile();
    this.#throwIfFailed();
    this.gl.useProgram(this.#info.program);
    this.programs.target?.drawTo(this.#outputs);
    setUniforms(this.#info, { ...this.programs.shared, ...uniforms, ...own });
    setBlend(this.gl, blend);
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

/** Every shader program of one WebGL context. */
export class Programs {
  /** Every draw is given these: the viewport, the look's colours and the light. */
  shared: Uniforms = {};
  /** What is being drawn on. Undefined for the canvas. */
  target: { drawTo(outputs: number): void } | undefined;
  readonly #byFragment = new Map<string, Program>();

  constructor(private readonly gl: WebGL2RenderingContext) {
    // twgl asks for this only after it has started on its first program.
    gl.getExtension("KHR_parallel_shader_compile");
  }

  /** It is not compiled until it is prepared or used. Looks that share a fragment shader share its program. */
  add(vertex: string, fragment: string): Program {
    if (!this.#byFragment.has(fragment)) this.#byFragment.set(fragment, new Program(this.gl, this, vertex, fragment));
    return this.#byFragment.get(fragment)!;
  }

  /** Compiles the chosen programs side by side, in the background. Returns whether all of them have finished. */
  prepare(isWanted: (fragment: string) => boolean): boolean {
    return [...this.#byFragment].filter(([fragment, program]) => isWanted(fragment) && !program.prepare()).length === 0;
  }
}

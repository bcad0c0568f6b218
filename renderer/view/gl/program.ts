import { isSoftwareRenderer } from "#core/messages/page-messages.ts";
import { createProgramInfo, type ProgramInfo, type ProgramOptions, setUniforms } from "twgl.js";
import { type Blend, setBlend } from "./blend.ts";
import { rendererName } from "./context.ts";

/** Values by their names in a shader. The strict-shader test fails on any that a shader reads and is not given. */
export type Uniforms = Record<`u_${string}`, boolean | number | readonly number[] | WebGLTexture | undefined>;

export interface Draw {
  uniforms?: Uniforms;
  /** Default "over". */
  blend?: Blend;
}

const SWITCH = /uniform bool (u_\w+);/g;

export class Program {
  #info: ProgramInfo | undefined;
  #isStarted = false;
  readonly #outputs: number;
  readonly #errors = new Set<string>();
  /** The names of its `uniform bool`s, and a program for each set of their values that has been used. */
  readonly #switches: `u_${string}`[];
  readonly #specialised = new Map<string, Program>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
    private readonly vertex: string,
    private readonly fragment: string,
  ) {
    this.#outputs = fragment.includes("o_shape") ? 2 : 1;
    this.#switches = Array.from(fragment.matchAll(SWITCH), ([, name]) => name as `u_${string}`);
  }

  /** Starts compiling in the background, unless it has started. Returns whether it has finished. */
  prepare(): boolean {
    // A view of the whole river has most switches off.
    if (this.#isSpecialised) return this.#specialisedFor({}).prepare();
    if (!this.#isStarted) this.#compile({ callback: (_, info) => (this.#info = info as ProgramInfo | undefined) });
    this.#throwIfFailed();
    return this.#info !== undefined;
  }

  /** If it has not been prepared, this blocks while it compiles. */
  use({ uniforms, blend = "over" }: Draw, own?: Uniforms): void {
    const values = { ...this.programs.shared, ...uniforms, ...own };
    if (this.#isSpecialised) return this.#specialisedFor(values).use({ uniforms, blend }, own);
    this.#info ??= this.#compile();
    this.#throwIfFailed();
    this.gl.useProgram(this.#info.program);
    this.programs.target?.drawTo(this.#outputs);
    setUniforms(this.#info, values);
    setBlend(this.gl, blend);
  }

  /** Mesa's software renderer runs both sides of every branch. So each switch is made a constant, and the unused side is dropped. */
  #specialisedFor(values: Uniforms): Program {
    const key = String(this.#switches.map((name) => Boolean(values[name])));
    if (!this.#specialised.has(key)) {
      const fragment = this.fragment.replaceAll(
        SWITCH,
        (_, name: `u_${string}`) => `const bool ${name} = ${Boolean(values[name])};`,
      );
      this.#specialised.set(key, new Program(this.gl, this.programs, this.vertex, fragment));
    }
    return this.#specialised.get(key)!;
  }

  get #isSpecialised(): boolean {
    return this.programs.isSoftware && this.#switches.length > 0;
  }

  /** With a `callback`, twgl returns nothing, and polls KHR_parallel_shader_compile. */
  #compile(options?: ProgramOptions): ProgramInfo {
    this.#isStarted = true;
    this.programs.onCompiling?.();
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
  onCompiling: (() => void) | undefined;
  readonly #byFragment = new Map<string, Program>();

  /** Whether the CPU does the drawing. */
  readonly isSoftware: boolean;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.isSoftware = isSoftwareRenderer(rendererName(gl));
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

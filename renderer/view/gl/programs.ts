import { Program } from "./program.ts";

/** Every shader program of one WebGL context. */
export class Programs {
  readonly #all: Program<object>[] = [];

  constructor(private readonly gl: WebGL2RenderingContext) {
    // twgl asks for this only after it has started on its first program.
    gl.getExtension("KHR_parallel_shader_compile");
  }

  /** It is not compiled until it is prepared or used. */
  add<Uniforms extends object>(vertex: string, fragment: string): Program<Uniforms> {
    const program = new Program<Uniforms>(this.gl, vertex, fragment);
    this.#all.push(program);
    return program;
  }

  /** Compiles the chosen programs side by side, in the background. Returns whether all of them have finished. */
  prepare(isWanted: (fragment: string) => boolean): boolean {
    return this.#all.filter((program) => isWanted(program.fragment) && !program.prepare()).length === 0;
  }
}

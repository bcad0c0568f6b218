import type { ProgramInfo } from "twgl.js";
import blank from "../../shaders/blank.fragment.glsl";
import vertex from "../../shaders/screen.vertex.glsl";
import { compile, type Uniforms, use } from "./gl.ts";

/** Passes that cover the whole target. Each is compiled when it is first used. */
export class Screen {
  readonly #programs = new Map<string, ProgramInfo>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  draw(fragment: string, ...uniforms: Uniforms[]): void {
    const { gl } = this;
    const program = this.#programs.get(fragment) ?? compile(gl, vertex, fragment);
    this.#programs.set(fragment, program);
    use(gl, program, ...uniforms);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  blank(): void {
    this.draw(blank);
  }
}

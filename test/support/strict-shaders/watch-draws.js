// Runs in a page. Repeats each draw of a strict shader into a target of its own, where a pixel names a fault.

/** What a draw writes: the picture, the faults of one of its two shaders, or every pixel that it covers. */
export const PASSES = { picture: 0, vertex: 1, fragment: 2, coverage: 3 };
const DRAW_CALLS = ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced", "drawRangeElements"];

/** What strict-shader.js wrote on a shader's last line. */
function describe(gl, program, type) {
  const shader = gl.getAttachedShaders(program).find((one) => gl.getShaderParameter(one, gl.SHADER_TYPE) === type);
  const lastLine = gl.getShaderSource(shader).split("\n").at(-1);
  if (!lastLine.startsWith("// {")) throw new Error("A shader did not come from a file in shaders/.");
  return JSON.parse(lastLine.slice(3));
}

/** It has a renderbuffer, because making a texture would unbind one that the draw reads. */
function createTarget(gl, width, height) {
  const [framebuffer, renderbuffer] = [gl.createFramebuffer(), gl.createRenderbuffer()];
  gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
  gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
  return { framebuffer, width, height };
}

export class DrawWatcher {
  #gl;
  #programs = new Map();
  /** By size. */
  #targets = new Map();
  #faults = new Set();
  /** The uniforms that shaders read and that have never been given a value, by location. */
  #unset = new Map();
  #draws = 0;

  constructor(gl) {
    this.#gl = gl;
    const link = gl.linkProgram.bind(gl);
    gl.linkProgram = (program) => {
      link(program);
      this.#programs.set(program, {
        vertex: describe(gl, program, gl.VERTEX_SHADER),
        fragment: describe(gl, program, gl.FRAGMENT_SHADER),
        index: this.#programs.size,
        hasDrawn: false,
      });
    };
    const locate = gl.getUniformLocation.bind(gl);
    gl.getUniformLocation = (program, name) => {
      const location = locate(program, name);
      if (location && name.startsWith("u_")) this.#unset.set(location, { program, name });
      return location;
    };
    for (const name of Object.keys(WebGL2RenderingContext.prototype).filter((key) => key.startsWith("uniform"))) {
      const set = gl[name].bind(gl);
      gl[name] = (location, ...values) => (this.#unset.delete(location), set(location, ...values));
    }
    for (const name of DRAW_CALLS) {
      const draw = gl[name].bind(gl);
      gl[name] = (mode, ...rest) => this.#drawAndCheck((as = mode) => draw(as, ...rest));
    }
  }

  /** Each program that has been linked, and whether it has drawn at least one pixel. */
  get programs() {
    return Array.from(this.#programs.values(), ({ vertex, fragment, hasDrawn }) => ({
      shaders: [vertex.name, fragment.name],
      hasDrawn,
    }));
  }

  /** The faults since the last call, each as "shader, function: expression". */
  takeFaults() {
    this.#readTargets();
    if (this.#gl.getError() !== this.#gl.NO_ERROR) throw new Error("WebGL reported an error.");
    const faults = [...this.#faults];
    this.#faults.clear();
    return faults;
  }

  #drawAndCheck(draw) {
    const gl = this.#gl;
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const { index, hasDrawn, fragment } = this.#programs.get(program);
    for (const unset of this.#unset.values())
      if (unset.program === program) this.#faults.add(`${fragment.name}: ${unset.name} is not set`);
    const uniform = (name) => gl.getUniformLocation(program, `strict_${name}`);
    const drawPass = (pass, mode) => (gl.uniform1i(uniform("pass"), pass), draw(mode));
    gl.uniform1i(uniform("program"), index);
    gl.uniform1ui(uniform("seed"), this.#draws++);
    drawPass(PASSES.picture);

    const [framebuffer, mask] = [gl.DRAW_FRAMEBUFFER_BINDING, gl.COLOR_WRITEMASK].map((name) => gl.getParameter(name));
    const enabled = [gl.BLEND, gl.SCISSOR_TEST].filter((name) => gl.isEnabled(name));
    gl.colorMask(true, true, true, true);
    gl.disable(gl.BLEND);
    gl.disable(gl.SCISSOR_TEST);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#target().framebuffer);
    drawPass(PASSES.fragment);
    // As points, since a vertex with a fault may belong to no visible triangle.
    drawPass(PASSES.vertex, gl.POINTS);
    if (!hasDrawn) {
      this.#readTargets();
      drawPass(PASSES.coverage);
      this.#readTargets();
    }
    for (const name of enabled) gl.enable(name);
    gl.colorMask(...mask);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
  }

  /** A pixel holds a site in two bytes, then a program, then a pass. */
  #readTargets() {
    const gl = this.#gl;
    const programs = [...this.#programs.values()];
    const [reading, drawing] = [gl.READ_FRAMEBUFFER_BINDING, gl.DRAW_FRAMEBUFFER_BINDING].map((name) =>
      gl.getParameter(name),
    );
    for (const { framebuffer, width, height } of this.#targets.values()) {
      const pixels = new Uint8Array(4 * width * height);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
      for (const pixel of new Set(new Uint32Array(pixels.buffer).filter(Boolean))) {
        const [site, program, pass] = [pixel & 0xffff, programs[(pixel >> 16) & 255], pixel >> 24];
        const { name, sites } = pass === PASSES.vertex ? program.vertex : program.fragment;
        if (pass === PASSES.coverage) program.hasDrawn = true;
        else this.#faults.add(`${name}, ${sites[site - 1]}`);
      }
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, reading);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawing);
  }

  #target() {
    const gl = this.#gl;
    const [x, y, width, height] = gl.getParameter(gl.VIEWPORT);
    const size = [x + width, y + height];
    if (!this.#targets.has(String(size))) this.#targets.set(String(size), createTarget(gl, ...size));
    return this.#targets.get(String(size));
  }
}

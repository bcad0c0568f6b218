import type { ProgramInfo } from "twgl.js";
import { ticks, TICKS_PER_SECOND } from "../river/clock.ts";
import { type Past, WINDOW } from "../show/past.ts";
import { lineOf, type Stratum } from "../show/strata.ts";
import { Target, type Uniforms, type Viewport } from "./gl.ts";
import type { Lines } from "./lines.ts";
import type { Screen } from "./screen.ts";

/** Recency halves in this time, so that sixteen bits hold any age in the window to a tenth of a second. */
const HALF_LIFE = ticks(150);

/** Scars on whole seconds leave scroll bars, a few of them strong. */
function ridgeOf({ kind, tick }: Stratum): number {
  if (kind === "lake") return 0.8;
  if (tick % TICKS_PER_SECOND !== 0) return 0;
  const chance = ((tick / TICKS_PER_SECOND) * 0.381_966) % 1;
  return chance < 0.45 ? 0.08 : chance ** 2;
}

/** A texture of when the river last left each spot. It is only a cache: the past can always stamp it again. */
export class Floodplain {
  readonly target: Target;
  /** The last tick stamped. */
  stamped = -1;
  #epoch = 0;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly tools: { lines: Lines; screen: Screen; stratum: ProgramInfo },
    private readonly viewport: Viewport,
    private readonly past: Past,
  ) {
    this.target = new Target(gl, gl.RGBA16F);
  }

  /** Stamps the strata up to a moment, or about `most` of them. Returns whether it has caught up. */
  advance(moment: number, most = Infinity): boolean {
    const due = this.past.between(Math.max(this.stamped, moment - WINDOW), moment);
    if (due.length > 0) {
      const { gl } = this;
      const { lines, stratum: program } = this.tools;
      this.target.bind();
      gl.enable(gl.BLEND);
      this.stamped = due[Math.min(most, due.length) - 1].tick;
      for (const stratum of due.filter(({ tick }) => tick <= this.stamped)) {
        this.#enterEpoch(Math.floor(stratum.tick / HALF_LIFE));
        gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.CONSTANT_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
        gl.blendColor(0, 0, 0, 2 ** (stratum.tick / HALF_LIFE - this.#epoch - 1));
        lines.load(lineOf(stratum), this.viewport);
        lines.draw(program, this.viewport, { u_ridge: ridgeOf(stratum), u_lake: Number(stratum.kind === "lake") });
      }
    }
    return due.length === 0 || this.stamped === due[due.length - 1].tick;
  }

  uniforms(moment: number): Uniforms {
    return {
      u_floodplain: this.target.texture,
      u_recency: 2 ** (1 + this.#epoch - moment / HALF_LIFE),
      u_halfLife: HALF_LIFE / TICKS_PER_SECOND,
      u_window: WINDOW / TICKS_PER_SECOND,
      u_now: (moment % WINDOW) / TICKS_PER_SECOND,
    };
  }

  /** Halving every recency is exact, so the texture is as sharp on the last day as on the first. */
  #enterEpoch(epoch: number): void {
    const { gl } = this;
    if (epoch === this.#epoch) return;
    gl.blendFuncSeparate(gl.ZERO, gl.ONE, gl.ZERO, gl.CONSTANT_ALPHA);
    gl.blendColor(0, 0, 0, 2 ** (this.#epoch - epoch));
    this.tools.screen.blank();
    this.#epoch = epoch;
  }
}

import type { ProgramInfo } from "twgl.js";
import ghost from "../../shaders/ghost.fragment.glsl";
import ground from "../../shaders/ground.fragment.glsl";
import halo from "../../shaders/halo.fragment.glsl";
import ripple from "../../shaders/ripple.fragment.glsl";
import screen from "../../shaders/screen.vertex.glsl";
import spark from "../../shaders/spark.fragment.glsl";
import water from "../../shaders/water.fragment.glsl";
import type { Snapshot } from "../protocol.ts";
import type { Point, Rectangle } from "../river/geometry.ts";
import { Dots } from "./dots.ts";
import { blend, compile, mix, rgb, use } from "./gl.ts";
import { Lines } from "./lines.ts";

/** Ticks for a streak of current to appear, travel and fade. */
const FLOW_CYCLE = 54;
/** The grain changes every third tick, near the rate of film, and repeats after this many changes. */
const EXPOSURES = 4096;

/** Draws a snapshot through a rectangle of the world. */
export class Painter {
  readonly #lines: Lines;
  readonly #sparks: Dots;
  readonly #ripples: Dots;
  readonly #ground: ProgramInfo;
  readonly #water: ProgramInfo;
  readonly #halo: ProgramInfo;
  readonly #ghost: ProgramInfo;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#lines = new Lines(gl);
    this.#sparks = new Dots(gl, spark);
    this.#ripples = new Dots(gl, ripple);
    this.#ground = compile(gl, screen, ground);
    this.#water = this.#lines.program(water);
    this.#halo = this.#lines.program(halo);
    this.#ghost = this.#lines.program(ghost);
  }

  paint(snapshot: Snapshot, frame: Rectangle, fingers: readonly Point[] = []): void {
    const { gl } = this;
    const { tick, look } = snapshot;
    const { palette } = look;
    const view = { u_frame: frame, u_pixel: (frame[2] - frame[0]) / gl.drawingBufferWidth };
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.BLEND);
    use(gl, this.#ground, view, {
      u_ground: rgb(palette.ground),
      u_corner: snapshot.world.slice(2),
      u_grain: look.grain,
      u_exposure: Math.floor(tick / 3) % EXPOSURES,
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    blend(gl);
    for (const { line, opacity, life } of snapshot.ghosts) {
      const afterglow = look.name === "classic" ? 0 : life ** 14;
      this.#lines.load(line);
      this.#lines.draw(this.#ghost, view, {
        u_colour: mix(rgb(palette.lake), rgb(palette.river), afterglow),
        u_opacity: opacity + (0.9 - opacity) * afterglow,
      });
    }

    const river = {
      u_river: rgb(palette.river),
      u_current: rgb(palette.current),
      u_neck: rgb(palette.neck),
      u_opacity: snapshot.presence,
      u_feather: look.name === "classic" ? 0.35 : 0,
      u_flow: (tick % FLOW_CYCLE) / FLOW_CYCLE,
    };
    this.#lines.load(snapshot.river);
    this.#lines.draw(this.#halo, view, river, { u_reach: 3.6 });
    this.#lines.draw(this.#water, view, river);

    this.#sparks.draw(snapshot.sparks, view, { u_colour: rgb(palette.spark), u_radius: 0.6 });
    const ripples = Float32Array.of(...snapshot.ripples, ...fingers.flatMap((finger) => [...finger, 1]));
    this.#ripples.draw(ripples, view, { u_colour: rgb(palette.visitor), u_radius: 4 });
  }
}

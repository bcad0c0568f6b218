import type { ProgramInfo } from "twgl.js";
import { PRESETS } from "../../config/presets.ts";
import ghost from "../../shaders/ghost.fragment.glsl";
import ground from "../../shaders/ground.fragment.glsl";
import halo from "../../shaders/halo.fragment.glsl";
import ripple from "../../shaders/ripple.fragment.glsl";
import rock from "../../shaders/rock.fragment.glsl";
import spark from "../../shaders/spark.fragment.glsl";
import water from "../../shaders/water.fragment.glsl";
import type { Snapshot } from "../protocol.ts";
import type { Point, Rectangle } from "../river/geometry.ts";
import type { Past } from "../show/past.ts";
import { Dissolve } from "./dissolve.ts";
import { Dots } from "./dots.ts";
import { blend, colours, mix, rgb, type Viewport } from "./gl.ts";
import { Land } from "./land.ts";
import { FINE_SEGMENT, Lines } from "./lines.ts";
import { STYLES } from "./looks.ts";
import { Screen } from "./screen.ts";

/** Ticks for a streak of current to appear, travel and fade. */
const FLOW_CYCLE = 54;
/** The grain changes every third tick, near the rate of film, and repeats after this many changes. */
const EXPOSURES = 4096;
/** In milliseconds. Whoever touches a replay has the living river back at once. */
const CROSS_FADE = 1800;
const RETURN_TO_LIFE = 300;

export interface Scene {
  snapshot: Snapshot;
  past: Past;
  /** The rectangle of the world to draw. */
  frame: Rectangle;
  fingers?: readonly Point[];
}

/** Draws a snapshot through a rectangle of the world. */
export class Painter {
  readonly #lines: Lines;
  readonly #screen: Screen;
  readonly #land: Land;
  readonly #dissolve: Dissolve;
  readonly #sparks: Dots;
  readonly #ripples: Dots;
  readonly #rocks: Dots;
  readonly #water: ProgramInfo;
  readonly #halo: ProgramInfo;
  readonly #ghost: ProgramInfo;
  /** Whether the last frame was an ordinary one: not part of a rebuild or a replay. */
  settled = false;
  #last: { scene: Scene; viewport: string; subject: string } | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    if (!gl.getExtension("EXT_color_buffer_float")) gl.getExtension("EXT_color_buffer_half_float");
    this.#lines = new Lines(gl);
    this.#screen = new Screen(gl);
    this.#land = new Land(gl, this.#lines, this.#screen);
    this.#dissolve = new Dissolve(gl, this.#screen);
    this.#sparks = new Dots(gl, spark);
    this.#ripples = new Dots(gl, ripple);
    this.#rocks = new Dots(gl, rock);
    this.#water = this.#lines.program(water);
    this.#halo = this.#lines.program(halo);
    this.#ghost = this.#lines.program(ghost);
  }

  /** One finished picture, however long it takes. */
  print(scene: Scene): void {
    this.#land.prepare(scene.snapshot, scene.past, this.#viewportOf(scene), true);
    this.#land.update(scene.snapshot, true);
    this.#draw(scene);
  }

  /** A frame of the running show, at a time in milliseconds. Whatever would be a jump is a cross-fade. */
  paint(scene: Scene, now: number): void {
    const { snapshot, past } = scene;
    const viewport = this.#viewportOf(scene);
    const last = this.#last;
    const sameCanvas = last?.viewport === JSON.stringify(viewport) && last.scene.past === past;
    const ready = this.#land.prepare(snapshot, past, viewport, false);
    const subject = JSON.stringify([snapshot.look, snapshot.born, snapshot.moment === snapshot.tick, ready]);
    if (!sameCanvas) this.#dissolve.release();
    else if (subject !== last.subject) {
      this.#draw(last.scene);
      this.#dissolve.draw(now);
      this.#dissolve.hold(now, last.scene.snapshot.moment === last.scene.snapshot.tick ? CROSS_FADE : RETURN_TO_LIFE);
    }
    this.#land.update(snapshot, !sameCanvas || subject !== last.subject);
    this.#draw(scene);
    this.#dissolve.draw(now);
    this.settled = snapshot.moment === snapshot.tick && (ready || !PRESETS[snapshot.look.name].floodplain);
    this.#last = { scene, viewport: JSON.stringify(viewport), subject };
  }

  /** Multiplies what has been painted. */
  dim(factor: number): void {
    const { gl } = this;
    gl.enable(gl.BLEND);
    gl.blendColor(0, 0, 0, factor);
    gl.blendFunc(gl.ZERO, gl.CONSTANT_ALPHA);
    this.#screen.blank();
  }

  #viewportOf({ frame }: Scene): Viewport {
    return { u_frame: frame, u_pixel: (frame[2] - frame[0]) / this.gl.drawingBufferWidth };
  }

  #draw(scene: Scene): void {
    const { gl } = this;
    const { snapshot, frame, fingers = [] } = scene;
    const { tick, look } = snapshot;
    const viewport = this.#viewportOf(scene);
    const palette = colours(look.palette);
    const style = { ...viewport, ...palette, ...STYLES[look.name].uniforms };
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.BLEND);
    this.#screen.draw(ground, viewport, {
      u_picture: this.#land.picture,
      u_grain: look.grain,
      u_exposure: look.calm ? 0 : Math.floor(tick / 3) % EXPOSURES,
      u_offset: [Math.round(frame[0] / viewport.u_pixel), Math.round(-frame[3] / viewport.u_pixel)],
    });

    blend(gl);
    const { floodplain } = PRESETS[look.name];
    for (const { line, opacity, life } of snapshot.ghosts) {
      // Over a floodplain, a ghost is only the last light of the river, fading into its lake.
      const afterglow = floodplain ? life ** 10 : 0;
      if (floodplain && afterglow < 0.004) continue;
      this.#lines.load(line, viewport);
      this.#lines.draw(this.#ghost, style, {
        u_colour: mix(rgb(look.palette.lake), rgb(look.palette.river), afterglow),
        u_opacity: floodplain ? 0.9 * afterglow : opacity,
      });
    }

    this.#rocks.draw(snapshot.rocks.dots, style, { u_radius: snapshot.rocks.radius });
    const flow = { u_flow: ((look.calm ? tick / 3 : tick) % FLOW_CYCLE) / FLOW_CYCLE };
    this.#lines.load(snapshot.river, viewport, FINE_SEGMENT);
    this.#lines.drawSoft(this.#halo, style, { u_reach: 3.6 + 2 * snapshot.flood, u_flood: snapshot.flood });
    this.#lines.draw(this.#water, style, flow);
    for (const chute of snapshot.chutes) {
      this.#lines.load(chute, viewport);
      this.#lines.draw(this.#water, style, flow);
    }
    this.#sparks.draw(snapshot.sparks, style, { u_radius: 0.6 });
    const ripples = Float32Array.of(...snapshot.ripples, ...fingers.flatMap((finger) => [...finger, 1]));
    this.#ripples.draw(ripples, style, { u_radius: 4 });
  }
}

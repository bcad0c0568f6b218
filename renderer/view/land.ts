import type { ProgramInfo } from "twgl.js";
import { INKS, PRESETS } from "../../config/presets.ts";
import course from "../../shaders/course.fragment.glsl";
import stratum from "../../shaders/stratum.fragment.glsl";
import type { Snapshot } from "../protocol.ts";
import { ticks, TICKS_PER_SECOND } from "../river/clock.ts";
import { datedCourses, STAGE } from "../show/courses.ts";
import type { Past } from "../show/past.ts";
import { lineOf } from "../show/strata.ts";
import { Floodplain } from "./floodplain.ts";
import { blend, colours, rgb, Target, type Viewport } from "./gl.ts";
import type { Lines } from "./lines.ts";
import { STYLES } from "./looks.ts";
import type { Screen } from "./screen.ts";
import { Terraces } from "./terraces.ts";

/** Land changes slowly, so each tick shades one strip of it again. More strips cost less, and lag more. */
const STRIPS = 30;
/** While a floodplain is being rebuilt, the river goes on over bare ground. */
const STAMPS_PER_FRAME = 24;
const TERRACES_EVERY = ticks(5);

interface Site {
  past: Past;
  viewport: Viewport;
  picture: Target;
  living: Floodplain;
  /** A replay has a floodplain of its own, so the living one is ready the moment that it ends. */
  replayed?: Floodplain;
  caughtUp: boolean;
  /** The moment that the picture shows. */
  shown: number;
}

/** The picture of the land under the river, kept up to date. */
export class Land {
  readonly #tools: ConstructorParameters<typeof Floodplain>[1];
  readonly #course: ProgramInfo;
  readonly #terraces: Terraces;
  #site: Site | undefined;
  /** The last picture of the same land, shown while it is rebuilt at a new resolution or from a new simulator. */
  #standIn: Target | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    lines: Lines,
    screen: Screen,
  ) {
    this.#tools = { lines, screen, stratum: lines.program(stratum) };
    this.#course = lines.program(course);
    this.#terraces = new Terraces(gl);
  }

  get picture(): WebGLTexture | undefined {
    return (this.#standIn ?? this.#site?.picture)?.texture;
  }

  /** Works on a floodplain that is new or far behind, and says whether it is ready. If `patient`, it will be. */
  prepare({ tick, look }: Snapshot, past: Past, viewport: Viewport, patient: boolean): boolean {
    const site = this.#siteFor(past, viewport);
    if (!PRESETS[look.name].floodplain) return (site.caughtUp = false);
    if (!site.caughtUp) site.caughtUp = site.living.advance(tick, patient ? Infinity : STAMPS_PER_FRAME);
    return site.caughtUp;
  }

  /** Brings the picture up to the snapshot's moment. `anew` shades all of it now. */
  update(snapshot: Snapshot, anew: boolean): void {
    const site = this.#site!;
    const { tick, moment } = snapshot;
    const from = site.shown;
    site.shown = moment;
    if (site.caughtUp || !PRESETS[snapshot.look.name].floodplain) this.#useStandIn(undefined);
    if (moment === tick || moment < from) {
      site.replayed?.target.dispose();
      site.replayed = undefined;
    }
    if (moment !== tick) site.replayed ??= new Floodplain(this.gl, this.#tools, site.viewport, site.past);
    const floodplain = site.replayed ?? site.living;
    if (anew || from < 0 || Math.floor(from / TERRACES_EVERY) !== Math.floor(tick / TERRACES_EVERY))
      this.#terraces.load(site.past.deep);

    if (anew || moment < from || moment - from >= STRIPS) {
      if (site.caughtUp) for (const one of [site.living, floodplain]) one.advance(one === site.living ? tick : moment);
      return this.#shade(site, floodplain, snapshot);
    }
    if (!site.caughtUp) return;
    // Tick by tick, so that the picture does not depend on the frame rate.
    for (let at = from + 1; at <= moment; at++) {
      floodplain.advance(at);
      this.#shade(site, floodplain, { ...snapshot, moment: at }, at % STRIPS);
    }
  }

  #useStandIn(picture: Target | undefined): void {
    this.#standIn?.dispose();
    this.#standIn = picture;
  }

  #siteFor(past: Past, viewport: Viewport): Site {
    const site = this.#site;
    if (site?.past === past && JSON.stringify(site.viewport) === JSON.stringify(viewport)) return site;
    const sameLand = String(site?.viewport.u_frame) === String(viewport.u_frame);
    if (site?.caughtUp || !sameLand) this.#useStandIn(sameLand ? site?.picture : undefined);
    for (const target of [site?.picture, site?.living.target, site?.replayed?.target])
      if (target !== this.#standIn) target?.dispose();
    const living = new Floodplain(this.gl, this.#tools, viewport, past);
    return (this.#site = { past, viewport, living, picture: new Target(this.gl), caughtUp: false, shown: -Infinity });
  }

  #shade(site: Site, floodplain: Floodplain, { look, moment, world }: Snapshot, strip?: number): void {
    const { gl } = this;
    const { lines, screen } = this.#tools;
    const { viewport } = site;
    site.picture.bind();
    if (strip !== undefined) {
      // Even heights, since slopes are measured over pairs of rows.
      const height = 2 * Math.ceil(gl.drawingBufferHeight / STRIPS / 2);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, strip * height, gl.drawingBufferWidth, height);
    }
    gl.disable(gl.BLEND);
    screen.draw(
      STYLES[site.caughtUp ? look.name : "classic"].land,
      viewport,
      floodplain.uniforms(moment),
      this.#terraces.uniforms,
      colours(look.palette),
      {
        u_corner: world.slice(2),
        u_bedrock: look.bedrock,
        u_inks: INKS.flatMap((ink) => rgb(look.palette[ink] ?? look.palette.land)),
        u_stage: STAGE / TICKS_PER_SECOND,
      },
    );
    blend(gl);
    for (const { scar, ink, colour, life } of site.caughtUp ? datedCourses(site.past, moment, look) : []) {
      const angle = Math.PI / 4 + (2 * Math.PI * ink) / INKS.length;
      lines.load(lineOf(scar), viewport);
      lines.draw(this.#course, viewport, {
        u_colour: rgb(colour),
        u_opacity: Math.sqrt(life),
        u_hatch: [Math.cos(angle), Math.sin(angle)],
      });
    }
    gl.disable(gl.SCISSOR_TEST);
  }
}

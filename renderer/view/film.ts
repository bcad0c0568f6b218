import { BufferTarget, CanvasSource, Output, QUALITY_HIGH, WebMOutputFormat } from "mediabunny";
import type { Look } from "../protocol.ts";
import { datedCourses } from "../show/courses.ts";
import { Past, type PastState } from "../show/past.ts";
import { snapshotOfPast } from "../show/snapshot.ts";
import type { Stratum } from "../show/strata.ts";
import { framing } from "../show/world.ts";
import { checkContext, openContext } from "./gl.ts";
import { datePicture, letterPicture, loadLegendFont } from "./legend.ts";
import { Painter } from "./painter.ts";

/** One clip fades into the next over this many frames. */
const FADE_FRAMES = 12;

/** A WebM time-lapse, made a frame at a time. */
export class Film {
  readonly #output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  readonly #source: CanvasSource;
  readonly #scene: OffscreenCanvas;
  readonly #gl: WebGL2RenderingContext;
  readonly #painter: Painter;
  readonly #pen: OffscreenCanvasRenderingContext2D;
  #past = new Past();
  #frames = 0;
  #sinceCut = 0;

  static async start(look: Look, language: string, width: number, height: number, rate: number): Promise<Film> {
    // Grain would take most of the bits.
    const film = new Film({ ...look, grain: 0 }, language, width, height, rate);
    await Promise.all([film.#output.start(), loadLegendFont()]);
    return film;
  }

  private constructor(
    private readonly look: Look,
    private readonly language: string,
    width: number,
    height: number,
    private readonly rate: number,
  ) {
    this.#scene = new OffscreenCanvas(width, height);
    this.#gl = openContext(this.#scene)!;
    this.#painter = new Painter(this.#gl);
    this.#pen = new OffscreenCanvas(width, height).getContext("2d", { alpha: false, willReadFrequently: true })!;
    this.#source = new CanvasSource(this.#pen.canvas, { codec: "vp9", bitrate: QUALITY_HIGH });
    this.#output.addVideoTrack(this.#source, { frameRate: rate });
  }

  cutTo(past: PastState): void {
    this.#past = new Past(past);
    this.#sinceCut = this.#frames === 0 ? FADE_FRAMES : 0;
  }

  async addFrame(strata: Stratum[], moment: number): Promise<void> {
    const [past, pen, scene] = [this.#past, this.#pen, this.#scene];
    past.add(strata);
    const snapshot = snapshotOfPast(past, moment, this.look);
    this.#painter.print({ snapshot, past, frame: framing(snapshot.world, scene.width / scene.height) });
    pen.globalAlpha = Math.min(1, ++this.#sinceCut / FADE_FRAMES);
    pen.drawImage(scene, 0, 0);
    letterPicture(pen, datedCourses(past, moment, this.look), this.look, this.language);
    datePicture(pen, past.scarAt(moment)?.time, this.look, this.language);
    await this.#source.add(this.#frames++ / this.rate, 1 / this.rate);
    checkContext(this.#gl);
  }

  async finish(): Promise<Uint8Array> {
    await this.#output.finalize();
    checkContext(this.#gl);
    return new Uint8Array(this.#output.target.buffer!);
  }
}

import {
  BufferTarget,
  canEncodeAudio,
  canEncodeVideo,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  type OutputFormat,
  QUALITY_HIGH,
  WebMOutputFormat,
} from "mediabunny";
import { RecentHistory } from "#core/history/recent-history.ts";
import type { HistoryRecord, HistoryState } from "#core/history/records.ts";
import type { FilmOptions } from "#core/messages/export-renderer.ts";
import { snapshotFromHistory } from "#core/show/take-snapshot.ts";
import { loadImage } from "../dom.ts";
import { requireContext, throwIfContextLost } from "../gl/context.ts";
import { BaseMapLoader } from "../land/base-map.ts";
import { loadAllFonts } from "../overlays/fonts.ts";
import { SceneRenderer } from "../scene-renderer.ts";
import { drawDate, drawMapKey, formatDate } from "./annotate.ts";
import { FilmSound } from "./film-sound.ts";
import { Framing } from "./framing.ts";

/** One clip fades into the next over this many frames. */
const FADE_FRAMES = 12;

/** Phones and social sites take an MP4 only as H.264 with AAC, and play it sooner if its index comes first. */
const FORMATS = {
  webm: { video: "vp9", audio: "opus", container: (): OutputFormat => new WebMOutputFormat() },
  mp4: { video: "avc", audio: "aac", container: (): OutputFormat => new Mp4OutputFormat({ fastStart: "in-memory" }) },
} as const;

export async function canEncode({ format, width, height }: FilmOptions): Promise<{ video: boolean; sound: boolean }> {
  const { video, audio } = FORMATS[format];
  return { video: await canEncodeVideo(video, { width, height }), sound: await canEncodeAudio(audio) };
}

/** A time-lapse, made a frame at a time. */
export class Film {
  readonly #output: Output<OutputFormat, BufferTarget>;
  readonly #source: CanvasSource;
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #gl = requireContext(this.#canvas);
  readonly #renderer = new SceneRenderer(this.#gl);
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly #baseMap = new BaseMapLoader();
  readonly #sound: FilmSound | undefined;
  #history = new RecentHistory();
  #frames = 0;
  #framesInClip = 0;

  static async start(options: FilmOptions): Promise<Film> {
    // Grain is left out, because it would use most of the bit rate.
    const film = new Film({ ...options, look: { ...options.look, grain: 0 } }, await loadImage(options.mapKey.logo));
    await Promise.all([film.#output.start(), loadAllFonts()]);
    return film;
  }

  private constructor(
    private readonly options: FilmOptions,
    private readonly logo: HTMLImageElement | undefined,
  ) {
    const { width, height, format, frameRate, look, sound } = options;
    const { video, audio, container } = FORMATS[format];
    this.#output = new Output({ format: container(), target: new BufferTarget() });
    this.#context = new OffscreenCanvas(width, height).getContext("2d", { alpha: false, willReadFrequently: true })!;
    this.#source = new CanvasSource(this.#context.canvas, { codec: video, bitrate: QUALITY_HIGH });
    this.#output.addVideoTrack(this.#source, { frameRate });
    this.#sound = sound && new FilmSound(this.#output, audio, look.name, sound);
  }

  startClip(history: HistoryState): void {
    this.#history = new RecentHistory(history);
    this.#framesInClip = this.#frames === 0 ? FADE_FRAMES : 0;
  }

  async addFrame(records: HistoryRecord[], tick: number): Promise<void> {
    const { look, mapKey, pose, width, height, frameRate, showsDate, timeZone } = this.options;
    const history = this.#history;
    const context = this.#context;
    const canvas = this.#canvas;
    history.add(records);
    await this.#baseMap.load(history.realRiver);
    const snapshot = snapshotFromHistory(history, tick, { look, mapKey }, pose);
    const framing = new Framing(snapshot, width, height, pose !== undefined);
    if (canvas.width !== framing.size[0] || canvas.height !== framing.size[1])
      [canvas.width, canvas.height] = framing.size;
    this.#renderer.drawStill({
      snapshot,
      history,
      baseMap: this.#baseMap.image,
      bounds: framing.bounds,
      frame: framing.camera.frame,
    });
    this.#framesInClip++;
    context.globalAlpha = Math.min(1, this.#framesInClip / FADE_FRAMES);
    framing.drawTurned(context, () => context.drawImage(canvas, 0, 0));
    const picture = { snapshot, history, framing, logo: this.logo };
    drawMapKey(context, picture);
    const scar = history.scarAt(tick);
    if (scar && showsDate) drawDate(context, picture, formatDate(scar.time, mapKey.language, timeZone));
    if (scar) this.#sound?.addFrame(this.#frames / frameRate, scar, records, snapshot.flood?.level);
    await this.#source.add(this.#frames / frameRate, 1 / frameRate);
    this.#frames++;
    throwIfContextLost(this.#gl);
  }

  async finish(): Promise<Uint8Array> {
    await this.#sound?.render(this.#frames / this.options.frameRate);
    await this.#output.finalize();
    throwIfContextLost(this.#gl);
    return new Uint8Array(this.#output.target.buffer!);
  }
}

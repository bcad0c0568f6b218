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
import type { FilmEncoding } from "#core/messages/export-renderer.ts";
import { FilmSound } from "./film-sound.ts";

/** Phones and social sites take an MP4 only as H.264 with AAC, and play it sooner if its index comes first. */
const FORMATS = {
  webm: { video: "vp9", audio: "opus", container: (): OutputFormat => new WebMOutputFormat() },
  mp4: { video: "avc", audio: "aac", container: (): OutputFormat => new Mp4OutputFormat({ fastStart: "in-memory" }) },
} as const;

export async function canEncode({ format, width, height }: FilmEncoding): Promise<{ video: boolean; sound: boolean }> {
  const { video, audio } = FORMATS[format];
  return { video: await canEncodeVideo(video, { width, height }), sound: await canEncodeAudio(audio) };
}

/** Encodes a film from what is drawn on `context`, a frame at a time. */
export class FilmWriter {
  frames = 0;
  readonly context: OffscreenCanvasRenderingContext2D;
  readonly sound: FilmSound | undefined;
  readonly #output: Output<OutputFormat, BufferTarget>;
  readonly #source: CanvasSource;

  constructor(private readonly encoding: FilmEncoding) {
    const { width, height, format, frameRate, sound } = encoding;
    const { video, audio, container } = FORMATS[format];
    this.#output = new Output({ format: container(), target: new BufferTarget() });
    this.context = new OffscreenCanvas(width, height).getContext("2d", { alpha: false, willReadFrequently: true })!;
    this.#source = new CanvasSource(this.context.canvas, { codec: video, bitrate: QUALITY_HIGH });
    this.#output.addVideoTrack(this.#source, { frameRate });
    this.sound = sound && new FilmSound(this.#output, audio, sound);
  }

  /** When the next frame starts. */
  get seconds(): number {
    return this.frames / this.encoding.frameRate;
  }

  async addFrame(): Promise<void> {
    if (this.frames === 0) await this.#output.start();
    await this.#source.add(this.seconds, 1 / this.encoding.frameRate);
    this.frames++;
  }

  async finish(): Promise<Uint8Array> {
    await this.sound?.render(this.seconds);
    await this.#output.finalize();
    return new Uint8Array(this.#output.target.buffer!);
  }
}

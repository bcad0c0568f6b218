import { type AudioCodec, AudioSample, AudioSampleSource, type Output, QUALITY_HIGH } from "mediabunny";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { Levels } from "#core/sound/score/composer.ts";
import type { SoundFrame } from "#core/sound/sound-frame.ts";
import { SoundTrack } from "#core/sound/sound-track.ts";
import { SAMPLE_RATE } from "#core/sound/synth/block.ts";

/** A film's sound track. It is rendered last, when the film's length is known, so that it can fade at the end. */
export class FilmSound {
  readonly #source: AudioSampleSource;
  readonly #frames: SoundFrame[] = [];

  constructor(
    output: Output,
    codec: AudioCodec,
    private readonly levels: Levels,
  ) {
    this.#source = new AudioSampleSource({ codec, bitrate: QUALITY_HIGH });
    output.addAudioTrack(this.#source);
  }

  /** Its tick counts from the film's start. */
  add(frame: SoundFrame): void {
    this.#frames.push(frame);
  }

  async render(seconds: number): Promise<void> {
    const track = new SoundTrack("film", seconds);
    for (const frame of this.#frames) {
      await this.#encodeUntil(frame.tick / TICKS_PER_SECOND, track);
      track.play(frame, this.levels);
    }
    await this.#encodeUntil(seconds, track);
  }

  async #encodeUntil(seconds: number, track: SoundTrack): Promise<void> {
    const { speakers: numberOfChannels, seconds: timestamp } = track;
    const data = track.renderUntil(seconds);
    if (data.length === 0) return;
    const sample = new AudioSample({ data, format: "f32", numberOfChannels, sampleRate: SAMPLE_RATE, timestamp });
    await this.#source.add(sample).finally(() => sample.close());
  }
}

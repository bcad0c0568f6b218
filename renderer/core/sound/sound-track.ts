import { smoothstep } from "../geometry/geometry.ts";
import { CueQueue } from "./cue-queue.ts";
import { Composer, type Levels } from "./score/composer.ts";
import type { SoundFrame } from "./sound-frame.ts";
import { BLOCK, SAMPLE_RATE } from "./synth/block.ts";
import { Synthesiser } from "./synth/synthesiser.ts";

const END_FADE_SAMPLES = 0.1 * SAMPLE_RATE;

/** The sound for a file, made as fast as it can be. It fades out at the end of its `seconds`. */
export class SoundTrack {
  readonly #cues = new CueQueue();
  readonly #composer: Composer;
  readonly #synthesiser: Synthesiser;
  readonly #block: Float32Array[];
  readonly #length: number;
  #position = 0;

  constructor(
    seed: string,
    seconds: number,
    readonly speakers = 2,
  ) {
    this.#composer = new Composer(seed);
    this.#synthesiser = new Synthesiser(seed, speakers, this.#cues);
    this.#block = Array.from({ length: speakers }, () => new Float32Array(BLOCK));
    this.#length = Math.round(seconds * SAMPLE_RATE);
  }

  /** How much has been rendered. */
  get seconds(): number {
    return this.#position / SAMPLE_RATE;
  }

  /** The frame is heard from the point that has been rendered up to. */
  play(frame: SoundFrame, levels: Levels): void {
    this.#cues.write(this.#composer.compose(frame, levels));
  }

  /** Returns the samples from the last call up to this time, with the speakers interleaved. */
  renderUntil(seconds: number): Float32Array {
    const { speakers } = this;
    const block = this.#block;
    const start = this.#position;
    const end = Math.max(start, Math.min(Math.round(seconds * SAMPLE_RATE), this.#length));
    const samples = new Float32Array((end - start) * speakers);
    for (let position = start; position < end;) {
      const offset = position % BLOCK;
      if (offset === 0) this.#synthesiser.render(block);
      const count = Math.min(BLOCK - offset, end - position);
      for (const [speaker, channel] of block.entries())
        for (let i = 0; i < count; i++) samples[(position - start + i) * speakers + speaker] = channel[offset + i];
      position += count;
    }
    for (let at = Math.max(0, this.#length - END_FADE_SAMPLES - start) * speakers; at < samples.length; at++)
      samples[at] *= smoothstep(0, END_FADE_SAMPLES, this.#length - start - at / speakers);
    this.#position = end;
    return samples;
  }
}

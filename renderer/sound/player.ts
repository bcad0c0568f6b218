import { CUE_QUEUE_BYTES, CueQueue } from "#core/sound/cue-queue.ts";
import { encodeCues, type Note } from "#core/sound/cues.ts";
import { Composer, type Levels, silence } from "#core/sound/score/composer.ts";
import type { SoundFrame } from "#core/sound/sound-frame.ts";
import { SAMPLE_RATE } from "#core/sound/synth/block.ts";
import { FADE_OUT_SECONDS } from "#core/sound/synth/fader.ts";
import type { WorkletOptions } from "./worklet.ts";
// oxlint-disable-next-line import/default -- Vite bundles the file, and exports its address.
import workletUrl from "./worklet.ts?worker&url";

/** The size of the output buffer. A smaller one answers sooner, and drops out sooner on a busy machine. */
const BUFFER_SECONDS = 0.02;

interface PlayerOptions {
  seed: string;
  speakers: number;
  /** An id from `enumerateDevices`. Empty is the default device. */
  sinkId: string;
  levels: Levels;
}

/** Plays the river on one output device. */
export class Player {
  readonly #composer: Composer;
  readonly #send: (cues: Float64Array) => void;
  #levels: Levels;
  #closing = false;

  /** In a browser, call this from a click. It rejects if the browser has no AudioWorklet. */
  static async open(options: PlayerOptions): Promise<Player> {
    const contextOptions = { sampleRate: SAMPLE_RATE, latencyHint: BUFFER_SECONDS, sinkId: options.sinkId };
    const context = new AudioContext(contextOptions);
    try {
      await context.audioWorklet.addModule(workletUrl);
      return new Player(context, options);
    } catch (error) {
      void context.close();
      throw error;
    }
  }

  private constructor(
    readonly context: AudioContext,
    { seed, speakers: wanted, levels }: PlayerOptions,
  ) {
    const { destination } = context;
    const speakers = Math.min(wanted, destination.maxChannelCount);
    // One speaker is mixed up to both channels. A row takes the device's channels in order, with no mixing.
    if (speakers > 2)
      Object.assign(destination, { channelCount: destination.maxChannelCount, channelInterpretation: "discrete" });
    // Receiving a message allocates on the audio thread. Shared memory does not, but most web pages may not have it.
    const shared = typeof SharedArrayBuffer === "undefined" ? undefined : new SharedArrayBuffer(CUE_QUEUE_BYTES);
    const node = new AudioWorkletNode(context, "river", {
      numberOfInputs: 0,
      outputChannelCount: [speakers],
      processorOptions: { seed, speakers, shared } satisfies WorkletOptions,
    });
    node.onprocessorerror = ({ message }): void => reportError(new Error(message));
    node.connect(destination);
    const queue = shared && new CueQueue(shared);
    this.#send = (cues): void => (queue ? queue.write(cues) : node.port.postMessage(cues));
    this.#composer = new Composer(seed);
    this.#levels = levels;
    this.setLevels(levels);
  }

  setLevels(levels: Levels): void {
    this.#levels = levels;
    // Other levels go with the next frame, but silence cannot wait for one.
    if (levels.volume === 0) this.#send(encodeCues([], silence(levels)));
  }

  play(frame: SoundFrame): void {
    // Cues that waited for a suspended context would all sound at once.
    if (!this.#closing && this.context.state === "running") this.#send(this.#composer.compose(frame, this.#levels));
  }

  playNotes(notes: Note[]): void {
    this.#send(encodeCues(notes));
  }

  /** Fades out, and then lets go of the device. */
  async close(): Promise<void> {
    this.#closing = true;
    this.setLevels({ ...this.#levels, volume: 0 });
    await new Promise((resolve) => setTimeout(resolve, 1000 * FADE_OUT_SECONDS));
    // If the device has gone, this may never finish.
    this.context.close().catch(() => {});
  }
}

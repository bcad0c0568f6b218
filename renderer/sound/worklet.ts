// The AudioWorklet that makes every sample. It runs on the audio thread.
import { CueQueue } from "#core/sound/cue-queue.ts";
import { Synthesiser } from "#core/sound/synth/synthesiser.ts";

export interface WorkletOptions {
  seed: string;
  speakers: number;
  /** The memory of the cue queue. Without it, cues come as messages. */
  shared?: SharedArrayBuffer;
}

// TypeScript has no library for a worklet's globals.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;

class RiverProcessor extends AudioWorkletProcessor {
  readonly #synthesiser: Synthesiser;

  constructor({ processorOptions: { seed, speakers, shared } }: { processorOptions: WorkletOptions }) {
    super();
    const cues = new CueQueue(shared);
    this.#synthesiser = new Synthesiser(seed, speakers, cues);
    this.port.onmessage = ({ data }: MessageEvent<Float64Array>): void => cues.write(data);
  }

  process(_inputs: unknown, outputs: Float32Array[][]): boolean {
    this.#synthesiser.render(outputs[0]);
    return true;
  }
}

registerProcessor("river", RiverProcessor);

// This folder runs on the audio thread, where a garbage collection would be heard. So after its constructors it creates
// no objects. V8 also allocates for a fraction that is passed to a function, and for any arithmetic that runs too rarely
// to be optimised. So numbers are passed in typed arrays and in fields, and whatever is rare is left to the composer.
import type { CueQueue } from "../cue-queue.ts";
import { CONTROL, CONTROLS_ROW, CUE_LENGTH, LAYER, NOTE } from "../cues.ts";
import { BLOCK_SECONDS, newBlocks } from "./block.ts";
import { Fader } from "./fader.ts";
import { Layer } from "./layer.ts";
import { Limiter } from "./limiter.ts";
import { RandomNumbers } from "./random-numbers.ts";
import { Reverb } from "./reverb.ts";
import { Water } from "./water.ts";

/** If no controls come for this long, whatever sends them has stopped, and the river fades out. */
const CONTROLS_LIFE = Math.round(1.5 / BLOCK_SECONDS);
/** It brings ten minutes of the default show to about −24 LUFS. */
const OUTPUT_GAIN = 1.19;

/** Turns cues into samples, for a row of speakers. The same seed, and the same cues at the same blocks, give the same samples. */
export class Synthesiser {
  readonly #cue = new Float64Array(CUE_LENGTH);
  readonly #controls = new Float64Array(CUE_LENGTH);
  readonly #reverb = new Reverb();
  readonly #volume = new Fader();
  readonly #river: Float64Array;
  readonly #mix: Float64Array;
  readonly #layers: Layer[];
  readonly #water: Water;
  readonly #limiter: Limiter;
  #controlsAge = CONTROLS_LIFE;

  constructor(
    seed: string,
    speakers: number,
    private readonly cues: CueQueue,
  ) {
    const random = new RandomNumbers(seed);
    this.#river = newBlocks(speakers);
    this.#mix = newBlocks(speakers);
    this.#layers = Object.values(LAYER).map(() => new Layer(speakers, random));
    this.#layers[LAYER.test].fader.target = 1;
    this.#water = new Water(this.#layers[LAYER.water], this.#controls, random);
    this.#limiter = new Limiter(speakers);
  }

  /** Writes the next block of each speaker. */
  render(outputs: readonly Float32Array[]): void {
    const layers = this.#layers;
    const river = this.#river.fill(0);
    const mix = this.#mix.fill(0);
    this.#readCues();
    if (this.#controlsAge < CONTROLS_LIFE) this.#controlsAge++;
    else this.#volume.target = 0;
    this.#water.step();

    layers[LAYER.water].addTo(river);
    layers[LAYER.events].addTo(river);
    layers[LAYER.music].addTo(river);
    this.#reverb.apply(river);
    this.#volume.step();
    this.#volume.add(river, mix);
    layers[LAYER.test].addTo(mix);
    this.#limiter.process(mix, outputs);
  }

  #readCues(): void {
    const cue = this.#cue;
    const layers = this.#layers;
    while (this.cues.read(cue)) {
      if (cue[NOTE.layer] !== CONTROLS_ROW) {
        layers[cue[NOTE.layer] | 0].start(cue);
        continue;
      }
      this.#controls.set(cue);
      this.#controlsAge = 0;
      this.#volume.target = OUTPUT_GAIN * cue[CONTROL.volume];
      this.#limiter.ceiling = cue[CONTROL.ceiling];
      layers[LAYER.water].fader.target = cue[CONTROL.water];
      layers[LAYER.events].fader.target = cue[CONTROL.events];
      layers[LAYER.music].fader.target = cue[CONTROL.music];
    }
  }
}

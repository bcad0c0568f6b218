import { Random } from "../../basics/random.ts";
import { bubble } from "../bubble.ts";
import { LAYER, type Note } from "../cues.ts";
import { CHARACTERS, type Instrument } from "./instruments.ts";

export const STEPS_PER_OCTAVE = 5;
/** In semitones. Neighbours are a fifth apart, and so share four of their five notes. */
const KEYS = [2, -5, 0, 5, -2];

/** Where, when and how loud. Unless it is given, the layer is that of events. */
type Placing = Pick<Note, "x" | "amplitude" | "delay"> & Partial<Pick<Note, "layer">>;

/** What the parts of the sound share: the time, the key, and the notes of the current frame. */
export class Score {
  /** Seconds that the river has run since the sound began, and since the frame before. */
  seconds = 0;
  elapsed = 0;
  /** How much water is moving, as in `Controls`. */
  flow = 1;
  character = CHARACTERS.night;
  readonly notes: Note[] = [];
  readonly random: Random;
  #key = KEYS.indexOf(0);

  constructor(seed: string) {
    this.random = new Random(seed, "score");
  }

  /** A gain that keeps a sound as far above the water, however much of it there is. */
  get gainOverWater(): number {
    return Math.sqrt(Math.max(this.flow, 0.7));
  }

  /** The pitch of a step of the scale. Step 0 is its lowest note. */
  hertzOf(step: number): number {
    const { hertz, scale } = this.character;
    const octave = Math.floor(step / STEPS_PER_OCTAVE);
    return hertz * 2 ** (octave + (KEYS[this.#key] + scale[step - octave * STEPS_PER_OCTAVE]) / 12);
  }

  /** The step of the scale that is nearest to a pitch. */
  stepNear(hertz: number): number {
    const error = (step: number): number => Math.abs(Math.log2(this.hertzOf(step) / hertz));
    const guess = Math.round(STEPS_PER_OCTAVE * Math.log2(hertz / this.hertzOf(0)));
    return [guess - 1, guess, guess + 1].reduce((a, b) => (error(b) < error(a) ? b : a));
  }

  moveToNeighbouringKey(): void {
    const direction = this.random.chance(0.5) ? 1 : -1;
    this.#key += this.#key + direction in KEYS ? direction : -direction;
  }

  add(note: Placing & Omit<Note, "layer">): void {
    this.notes.push({ layer: LAYER.events, ...note });
  }

  addBubble(radius: number, placing: Placing): void {
    this.add({ ...bubble(radius), ...placing });
  }

  /** `brightness` scales the upper partials. */
  addTone({ attack, decay, partials }: Instrument, step: number, placing: Placing, brightness = 1): void {
    for (const [ratio, gain, decayFactor] of partials) {
      const amplitude = placing.amplitude * gain * (ratio > 1.1 ? brightness : 1);
      this.add({ ...placing, hertz: ratio * this.hertzOf(step), amplitude, attack, decay: decay * decayFactor });
    }
  }
}

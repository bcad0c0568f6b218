import { clamp } from "../../geometry/geometry.ts";
import type { Bend } from "../course.ts";
import { LAYER } from "../cues.ts";
import type { SoundFrame } from "../sound-frame.ts";
import { INSTRUMENTS } from "./instruments.ts";
import type { Score } from "./score.ts";

const NOTE_AMPLITUDE = 0.095;
const DRONE_AMPLITUDE = 0.036;
/** A bend at the edge of the valley is this many steps from the middle of the melody. */
const STEPS_TO_EDGE = 9;
const MAX_LEAP = 3;
/** A bend's note lasts one beat for each so many world units of its length. */
const LENGTH_PER_BEAT = 6;
const MAX_BEATS = 4;
const PHRASE_BENDS = 7;
const REST_SECONDS = [9, 20] as const;
const KEY_CHANGE_CHANCE = 0.2;

/**
 * The river, read as a line of music. A phrase is a few bends in order downstream: one that is higher in the picture
 * is a higher note, and a longer one is a longer note. A straight river has only the drone under each phrase.
 */
export class Melody {
  #phrase: Bend[] = [];
  #nextBend = 0;
  #nextNote = 2;
  #step = 0;

  constructor(private readonly score: Score) {}

  play({ course }: SoundFrame): void {
    const { score } = this;
    if (score.seconds < this.#nextNote) return;
    const bend = this.#phrase.shift();
    const wait = bend ? this.#playBend(bend) : this.#beginPhrase(course.bends);
    this.#nextNote = score.seconds + wait + (this.#phrase.length === 0 ? score.random.between(...REST_SECONDS) : 0);
  }

  /** Returns the seconds until the next note. */
  #beginPhrase(bends: Bend[]): number {
    const { score } = this;
    if (score.random.chance(KEY_CHANGE_CHANCE)) score.moveToNeighbouringKey();
    if (this.#nextBend > bends.length - 3) this.#nextBend = 0;
    this.#phrase = bends.slice(this.#nextBend, (this.#nextBend += PHRASE_BENDS));
    this.#step = score.character.register;
    const drone = { layer: LAYER.music, amplitude: DRONE_AMPLITUDE };
    score.addTone(INSTRUMENTS.drone, 0, { ...drone, x: 0.3 });
    score.addTone(INSTRUMENTS.drone, 3, { ...drone, x: 0.7, delay: 1 });
    return 2 * score.character.beat;
  }

  /** Returns the seconds until the next note. */
  #playBend({ x, offset, length }: Bend): number {
    const { score } = this;
    const { instrument, register, beat } = score.character;
    this.#step = clamp(register + Math.round(STEPS_TO_EDGE * offset), this.#step - MAX_LEAP, this.#step + MAX_LEAP);
    const beats = clamp(Math.round(length / LENGTH_PER_BEAT), 1, MAX_BEATS);
    const amplitude = NOTE_AMPLITUDE * (0.6 + (0.4 * beats) / MAX_BEATS) * score.random.between(0.85, 1);
    score.addTone(instrument, this.#step, { layer: LAYER.music, x, amplitude });
    return beats * beat;
  }
}

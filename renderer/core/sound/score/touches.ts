import { TokenBucket } from "../../basics/token-bucket.ts";
import { smoothstep } from "../../geometry/geometry.ts";
import type { SoundFrame } from "../sound-frame.ts";
import { Crowding } from "./crowding.ts";
import { INSTRUMENTS } from "./instruments.ts";
import type { Score } from "./score.ts";

const AMPLITUDE = { drop: 0.24, note: 0.21, stir: 0.11, tick: 0.2 };
const STIR_BUBBLES_PER_SECOND = 16;
/** The note of a touch at the bottom of the picture, and how far it rises toward the top. */
const LOWEST_HERTZ = 350;
const OCTAVES = 1.6;
/** The number of fingers is averaged over this long. */
const CROWD_SECONDS = 2;

/** A touch is a drop of water and a short plucked note. A finger that holds the river stirs up bubbles. */
export class TouchSounds {
  readonly #crowding: Crowding;
  /** Every touch gets its drop. More notes than this would be a clatter. */
  readonly #noteLimit = new TokenBucket({ perSecond: 8, burst: 8 });
  /** A tap counts as a finger for one second. */
  #fingers = 0;

  constructor(private readonly score: Score) {
    this.#crowding = new Crowding(score, 0.5);
  }

  /** From 0 for a few fingers, to 1 for about twenty. */
  get crowd(): number {
    return smoothstep(2, 18, this.#fingers);
  }

  play({ events, grips }: SoundFrame): void {
    const { score } = this;
    const { random } = score;
    for (const { x } of grips) {
      if (!random.chance((STIR_BUBBLES_PER_SECOND * score.elapsed) / Math.sqrt(grips.length))) continue;
      const amplitude = (AMPLITUDE.stir * random.between(0.3, 1)) / grips.length ** 0.25;
      score.addBubble(random.between(0.004, 0.009), { x, amplitude, delay: random.between(0, 0.02) });
    }

    const touches = events.filter((event) => event.type === "touch");
    this.#fingers += (touches.length + (grips.length - this.#fingers) * score.elapsed) / CROWD_SECONDS;
    if (touches.length === 0) return;
    const share = this.#crowding.add(touches.length);
    const gain = share * score.gainOverWater;
    for (const { x, y, bends } of touches) {
      if (!bends) {
        score.add({ x, hertz: 900, amplitude: AMPLITUDE.tick * gain, attack: 0.0006, decay: 70, q: 6 });
        continue;
      }
      score.addBubble(random.between(0.0042, 0.0058), { x, amplitude: AMPLITUDE.drop * gain });
      if (!this.#noteLimit.take(1000 * score.seconds)) continue;
      // In a crowd the notes are rounder, and some are an octave lower.
      const octave = random.chance(0.5 * (1 - share)) ? -1 : 0;
      const step = score.stepNear(LOWEST_HERTZ * 2 ** (OCTAVES * (1 - y) + octave));
      score.addTone(INSTRUMENTS.kalimba, step, { x, amplitude: AMPLITUDE.note * gain, delay: 0.012 }, share);
    }
  }
}

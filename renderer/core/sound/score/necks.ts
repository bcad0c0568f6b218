import { clamp, smoothstep } from "../../geometry/geometry.ts";
import type { SoundFrame } from "../sound-frame.ts";
import { Crowding } from "./crowding.ts";
import { INSTRUMENTS } from "./instruments.ts";
import { type Score, STEPS_PER_OCTAVE } from "./score.ts";

/** A neck is heard from this closeness on. */
const AUDIBLE_CLOSENESS = 0.7;
/** A neck that has not narrowed for about this long is no longer heard. A levee can hold one for minutes. */
const PROGRESS_SECONDS = 5;
const TENSION_RISE_SECONDS = 0.2;
/** After a cutoff, the next neck waits this long before it is heard. */
const REST_SECONDS = 1;
/** A flood makes about this many cutoffs. A crowd can make more, and then each is softer. */
const MAX_FULL_CUTOFFS = 7.5;
const PULSE_AMPLITUDE = 0.165;
const CHORD_AMPLITUDE = 0.115;
const RUSH_AMPLITUDE = 0.22;
/** In steps over the root. The tension climbs to the step under the chord's top note, and the cutoff arrives on it. */
const FIFTH_STEPS = 3;
const CHORD = [0, FIFTH_STEPS, STEPS_PER_OCTAVE, STEPS_PER_OCTAVE + FIFTH_STEPS, 2 * STEPS_PER_OCTAVE];
const CLIMB = [6, 7, 8, 9];

/**
 * A closing neck is a breathy pulse that quickens and climbs, like a bottle filling. Its cutoff ends that with a low
 * chord, a rush of water that falls away, and a few large bubbles.
 */
export class NeckSounds {
  /** From 0 to 1. */
  tension = 0;
  /** The step of the scale that the next cutoff's chord is built on. */
  #root = 3;
  #recentCloseness = 0;
  #nextPulse = 0;
  #restUntil = 0;
  readonly #crowding: Crowding;
  readonly #recentCutoffs: Crowding;

  constructor(private readonly score: Score) {
    this.#crowding = new Crowding(score, 0.25);
    this.#recentCutoffs = new Crowding(score, 12);
  }

  play({ events, neck, flood }: SoundFrame): void {
    const { score } = this;
    const cutoffs = events.filter((event) => event.type === "cutoff");
    if (cutoffs.length > 0) {
      this.#recentCutoffs.add(cutoffs.length);
      const gain = this.#crowding.add(cutoffs.length) * Math.min(1, MAX_FULL_CUTOFFS / this.#recentCutoffs.count);
      for (const { x, length } of cutoffs) this.#release(x, smoothstep(15, 80, length), gain, flood);
      this.#chooseRoot();
      this.tension = this.#recentCloseness = 0;
      this.#restUntil = score.seconds + REST_SECONDS;
    }
    if (score.seconds < this.#restUntil) return;
    this.#recentCloseness += ((neck.closeness - this.#recentCloseness) * score.elapsed) / PROGRESS_SECONDS;
    const narrowing = smoothstep(0.01, 0.05, neck.closeness - this.#recentCloseness);
    const wanted = narrowing * clamp((neck.closeness - AUDIBLE_CLOSENESS) / (0.97 - AUDIBLE_CLOSENESS), 0, 1);
    this.tension += (wanted - this.tension) * (1 - Math.exp(-score.elapsed / TENSION_RISE_SECONDS));
    if (this.tension > 0.05 && score.seconds >= this.#nextPulse) this.#pulse(neck.x);
  }

  /** Each chord differs from the last, and has a true fifth in the scale. */
  #chooseRoot(): void {
    const { score } = this;
    const lowest = score.stepNear(125);
    const roots = Array.from({ length: STEPS_PER_OCTAVE }, (_, i) => lowest + i).filter(
      (step) => step !== this.#root && score.hertzOf(step + FIFTH_STEPS) / score.hertzOf(step) < 1.55,
    );
    this.#root = roots[Math.floor(score.random.between(0, roots.length))];
  }

  #pulse(x: number): void {
    const { score, tension } = this;
    const { random } = score;
    this.#nextPulse = score.seconds + random.between(0.9, 1.1) / (2.5 + 7 * tension ** 2);
    const hertz = score.hertzOf(this.#root + CLIMB[Math.floor(0.999 * tension * CLIMB.length)]);
    const amplitude = PULSE_AMPLITUDE * score.gainOverWater * (0.2 + 0.8 * tension);
    const pulse = { x, attack: 0.035, decay: 9 + 7 * tension };
    score.add({ ...pulse, hertz, amplitude });
    score.add({ ...pulse, hertz: 2 * hertz, amplitude: 0.9 * amplitude, q: 14 });
    score.add({ ...pulse, hertz: 3 * hertz, amplitude: 0.4 * amplitude * tension });
    score.addBubble(0.003 - 0.0018 * tension, { x, amplitude: 0.3 * amplitude, delay: random.between(0, 0.1) });
  }

  /** `size` runs from 0 for a small loop to 1 for a large one. */
  #release(x: number, size: number, gain: number, flood: number): void {
    const { score } = this;
    const { random } = score;
    const weight = gain * (0.95 + 0.1 * size) * (1 + 0.35 * flood) * score.gainOverWater;
    // In a flood there is one every second or two, so each is shorter, to leave room for the next.
    const decay = (1.3 - 0.5 * size) * (1 + 1.4 * flood);
    const bloom = { ...INSTRUMENTS.bloom, decay };
    for (const [i, step] of CHORD.entries())
      score.addTone(bloom, this.#root + step, { x, amplitude: CHORD_AMPLITUDE * weight * 0.82 ** i, delay: 0.045 * i });
    const rush = { x, amplitude: RUSH_AMPLITUDE * weight, attack: 0.08, decay: 1 + decay, q: 0.9 };
    score.add({ ...rush, hertz: 420, rise: -0.35 });
    score.add({ ...rush, hertz: 1500, rise: -0.5, amplitude: 0.45 * rush.amplitude });
    for (let i = 0; i < 24; i++) {
      const delay = 1.8 * (i / 24) ** 2;
      const radius = (0.014 - 0.005 * delay) * random.between(0.5, 1);
      const amplitude = 0.1 * weight * random.between(0.3, 1) * Math.exp(-decay * delay);
      score.addBubble(radius, { x: x + 0.1 * delay * random.between(-1, 1), amplitude, delay });
    }
  }
}

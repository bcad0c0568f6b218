import { clamp } from "../../geometry/geometry.ts";
import { LAKE_LIFE } from "../../river/lake-life.ts";
import { TICKS_PER_SECOND } from "../../basics/ticks.ts";
import type { SoundFrame } from "../sound-frame.ts";
import { INSTRUMENTS } from "./instruments.ts";
import type { Score } from "./score.ts";

const AMPLITUDE = 0.07;
/** A lake that is this many widths long rings at this pitch. As with a string, twice as long is an octave lower. */
const REFERENCE = { length: 40, hertz: 520 };
const PITCH_RANGE = [200, 1400] as const;
/** In seconds. The first ring waits for the rush of the cutoff to pass. */
const FIRST_RING = 1.1;
const LIFE = LAKE_LIFE.dryAt / TICKS_PER_SECOND;
/** With twenty lakes in view they take turns, and one that finds another ringing misses its turn. */
const MIN_GAP = 4;
const MAX_LAKES = 40;

/** A lake rings as it forms, and then less and less often. It grows quieter and duller until it is dry. */
export class LakeSounds {
  #lakes: { x: number; hertz: number; formedAt: number; nextAge: number }[] = [];
  #lastRing = -Infinity;

  constructor(private readonly score: Score) {}

  play({ events }: SoundFrame): void {
    const { score } = this;
    for (const { x, length } of events.filter((event) => event.type === "cutoff")) {
      const hertz = clamp((REFERENCE.hertz * REFERENCE.length) / length, ...PITCH_RANGE);
      this.#lakes.push({ x, hertz, formedAt: score.seconds, nextAge: FIRST_RING });
    }
    for (const lake of this.#lakes) {
      const age = score.seconds - lake.formedAt;
      if (age < lake.nextAge) continue;
      const isFirst = lake.nextAge === FIRST_RING;
      lake.nextAge = 1.7 * age + score.random.between(9, 14);
      if (score.seconds - this.#lastRing < (isFirst ? 0.3 : MIN_GAP)) continue;
      this.#lastRing = score.seconds;
      const water = Math.max(0, 1 - age / LIFE);
      const amplitude = AMPLITUDE * (isFirst ? 1 : 0.5 * water);
      score.addTone(INSTRUMENTS.bowl, score.stepNear(lake.hertz), { x: lake.x, amplitude }, water ** 2);
    }
    this.#lakes = this.#lakes.filter(({ nextAge }) => nextAge < LIFE).slice(-MAX_LAKES);
  }
}

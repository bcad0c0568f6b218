import { clamp, type Point } from "../../geometry/geometry.ts";
import { fractionsOf } from "../../geometry/world.ts";
import type { SoundFrame } from "../sound-frame.ts";
import { Crowding } from "./crowding.ts";
import { INSTRUMENTS } from "./instruments.ts";
import type { Score } from "./score.ts";

/** The sounds of levees, towns and rocks. */
export class StructureSounds {
  readonly #crowding: Crowding;

  constructor(private readonly score: Score) {
    this.#crowding = new Crowding(score, 1);
  }

  play({ events, picture, rocks }: SoundFrame): void {
    const across = (at: Point): number => clamp(fractionsOf(picture, at).x, 0, 1);
    for (const event of events) {
      if (event.type === "rock") this.#splash(rocks.at(-1)?.x ?? 0.5);
      else if (event.type === "town" && event.state === "lost") this.#toll(event.x);
      else if (event.type === "earthwork" && event.kind === "stone") this.#knock(across(event.at));
      else if (event.type === "levee") {
        const x = across(event.at);
        if (event.state === "broken") this.#collapse(x);
        else this.#knock(x);
      }
    }
  }

  #splash(x: number): void {
    const gain = this.#crowding.add();
    this.score.addBubble(0.013, { x, amplitude: 0.2 * gain, delay: 0.02 });
    this.score.add({ x, hertz: 1300, amplitude: 0.07 * gain, attack: 0.004, decay: 14, q: 1 });
  }

  /** A church bell, three times, and more muffled each time. */
  #toll(x: number): void {
    const { score } = this;
    const gain = this.#crowding.add() * score.gainOverWater;
    for (const i of [0, 1, 2]) {
      const placing = { x, amplitude: 0.13 * gain * 0.65 ** i, delay: 1.3 * i };
      score.addTone(INSTRUMENTS.bell, score.stepNear(310), placing, 0.6 ** i);
    }
  }

  /** Earth that is tamped down. */
  #knock(x: number): void {
    const amplitude = 0.28 * this.#crowding.add();
    for (const i of [0, 1, 2])
      this.score.add({ x, hertz: 200 + 25 * i, amplitude, attack: 0.002, decay: 28, q: 5, delay: 0.14 * i });
  }

  /** A rumble, falling clods, and water that pours through. It has no pitch, so it is not mistaken for a cutoff. */
  #collapse(x: number): void {
    const { score } = this;
    const { random } = score;
    const gain = this.#crowding.add() * score.gainOverWater;
    score.add({ x, hertz: 130, amplitude: 0.36 * gain, attack: 0.03, decay: 1.6, q: 1.5, rise: -0.15 });
    score.add({ x, hertz: 600, amplitude: 0.26 * gain, attack: 0.4, decay: 1.3, q: 0.8, rise: 0.4, delay: 0.2 });
    for (let i = 0; i < 12; i++) {
      const delay = 1.3 * ((i + random.between(0, 0.8)) / 12) ** 1.5;
      const amplitude = 0.25 * gain * Math.exp(-delay);
      score.add({ x, hertz: random.between(180, 800), amplitude, attack: 0.0015, decay: 35, q: 4, delay });
    }
  }
}

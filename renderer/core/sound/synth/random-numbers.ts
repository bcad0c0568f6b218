import { Random } from "../../basics/random.ts";

const NUMBERS_PER_DRAW = 6;

/**
 * Seeded random numbers for the audio thread, where `Random` would allocate. This is Marsaglia's xorshift128. It
 * repeats after 2¹²⁸ numbers, so the water never loops.
 */
export class RandomNumbers {
  readonly #state: Int32Array;
  readonly #numbers = new Float64Array(NUMBERS_PER_DRAW);

  constructor(seed: string) {
    const random = new Random(seed, "synthesiser");
    this.#state = Int32Array.from({ length: 4 }, () => random.between(1, 2 ** 32));
  }

  /** Returns six numbers from 0 to 1, which are valid until the next draw. */
  draw(): Float64Array {
    const state = this.#state;
    for (let i = 0; i < NUMBERS_PER_DRAW; i++) {
      const mixed = state[0] ^ (state[0] << 11);
      state[0] = state[1];
      state[1] = state[2];
      state[2] = state[3];
      state[3] ^= (state[3] >>> 19) ^ mixed ^ (mixed >>> 8);
      this.#numbers[i] = state[3] / 2 ** 32 + 0.5;
    }
    return this.#numbers;
  }
}

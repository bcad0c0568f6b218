import alea from "seedrandom/lib/alea.js";

export interface RandomState {
  c: number;
  s0: number;
  s1: number;
  s2: number;
}

/** One named stream of a seed, so that drawing from one never disturbs another. */
export class Random {
  #next: (() => number) & { state(): RandomState };

  constructor(seed: string | number, stream: string) {
    this.#next = alea(`${stream}:${seed}`, { state: true });
  }

  static restore(state: RandomState): Random {
    const random = new Random("", "");
    random.restore(state);
    return random;
  }

  between(least: number, most: number): number {
    return least + (most - least) * this.#next();
  }

  chance(probability: number): boolean {
    return this.#next() < probability;
  }

  save(): RandomState {
    return this.#next.state();
  }

  restore(state: RandomState): void {
    this.#next = alea("", { state });
  }
}

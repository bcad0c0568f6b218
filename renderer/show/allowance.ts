/** A token bucket on a clock that the caller owns, in milliseconds. */
export class Allowance {
  #left: number;
  #at = -Infinity;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {
    this.#left = burst;
  }

  has(now: number, cost = 1): boolean {
    this.#left = Math.min(this.burst, this.#left + (Math.max(0, now - this.#at) * this.perSecond) / 1000);
    this.#at = now;
    return this.#left >= cost;
  }

  take(now: number, cost = 1): boolean {
    if (!this.has(now, cost)) return false;
    this.#left -= cost;
    return true;
  }

  /** Takes what is not there, running into debt by at most one burst. */
  overdraw(cost: number): void {
    this.#left = Math.max(-this.burst, this.#left - cost);
  }
}

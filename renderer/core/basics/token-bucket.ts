interface Rate {
  perSecond: number;
  burst: number;
}

/** A rate limit. The caller passes in the time, in milliseconds. */
export class TokenBucket {
  #tokens: number;
  #refilledAt = -Infinity;

  constructor(private readonly rate: Rate) {
    this.#tokens = rate.burst;
  }

  has(now: number, cost = 1): boolean {
    const refill = (Math.max(0, now - this.#refilledAt) * this.rate.perSecond) / 1000;
    this.#tokens = Math.min(this.rate.burst, this.#tokens + refill);
    this.#refilledAt = now;
    return this.#tokens >= cost;
  }

  take(now: number, cost = 1): boolean {
    if (!this.has(now, cost)) return false;
    this.#tokens -= cost;
    return true;
  }

  /** Takes tokens even if there are none. The balance goes no lower than minus one burst. */
  overdraw(cost: number): void {
    this.#tokens = Math.max(-this.rate.burst, this.#tokens - cost);
  }
}

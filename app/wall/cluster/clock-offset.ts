/** About half a minute's worth, in which two clocks drift apart by a few milliseconds at most. */
const MAX_SAMPLES = 32;
const ENOUGH_SAMPLES = 8;

/** Estimates how far the leader's clock is ahead, as NTP does: the quickest round trip is the most nearly symmetrical. */
export class ClockOffset {
  #samples: { roundTrip: number; offset: number }[] = [];

  /** Undefined until there is a sample. */
  get ms(): number | undefined {
    return this.#samples.toSorted((a, b) => a.roundTrip - b.roundTrip).at(0)?.offset;
  }

  get settled(): boolean {
    return this.#samples.length >= ENOUGH_SAMPLES;
  }

  add(sentAt: number, leaderAt: number, receivedAt: number): void {
    const sample = { roundTrip: receivedAt - sentAt, offset: leaderAt - (sentAt + receivedAt) / 2 };
    // If two samples cannot both be true, a clock has stopped meanwhile, as it does while a machine sleeps.
    const agrees = (old: typeof sample): boolean =>
      Math.abs(old.offset - sample.offset) <= (old.roundTrip + sample.roundTrip) / 2;
    if (sample.roundTrip >= 0) this.#samples = [...this.#samples.filter(agrees), sample].slice(-MAX_SAMPLES);
  }
}

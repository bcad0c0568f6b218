/**
 * A Clock that moves only when told to. In one step each repeating timer fires at most once, and before the others, so
 * a step of ten minutes costs no more than a step of one second.
 */
export class FakeClock {
  /** How far `now()` is from the true time. */
  error = 0;
  timers = new Set();
  #startedAt;

  constructor(trueTime) {
    this.trueTime = this.#startedAt = trueTime;
  }

  now() {
    return this.trueTime + this.error;
  }

  elapsed() {
    return this.trueTime - this.#startedAt;
  }

  after(ms, callback, repeats = false) {
    const timer = { due: this.trueTime + ms, ms, callback, repeats };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  every(ms, callback) {
    return this.after(ms, callback, true);
  }

  /** `settle` waits for the real work that timers have started. */
  async advance(ms, settle = () => new Promise(setImmediate)) {
    this.trueTime += ms;
    for (const repeats of [true, false]) {
      const due = [...this.timers].filter((timer) => timer.repeats === repeats && timer.due <= this.trueTime);
      for (const timer of due.toSorted((a, b) => a.due - b.due)) {
        if (!this.timers.has(timer)) continue;
        if (repeats) timer.due = this.trueTime + timer.ms;
        else this.timers.delete(timer);
        timer.callback();
      }
      await settle();
    }
  }

  /** Advances a second at a time. */
  async run(seconds, settle) {
    for (let i = 0; i < seconds; i++) await this.advance(1000, settle);
  }
}

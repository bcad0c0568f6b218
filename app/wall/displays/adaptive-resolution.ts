/** Fractions of the display's resolution, along each side. */
const SCALES = [1, 0.8, 0.65, 0.5, 0.35];
/** Frame rates, as fractions of what the display can show. */
const TOO_SLOW = 0.7;
const FAST_ENOUGH = 0.92;
/** A change of scale rebuilds the floodplain, so the frame rate just after one is ignored. */
const IGNORED_SECONDS = 6;
const SLOW_SECONDS_TO_STEP_DOWN = 4;
const MIN_SECONDS_TO_STEP_UP = 20;
const MAX_SECONDS_TO_STEP_UP = 1800;

/** Chooses a view's resolution from its frame rate. Each step up that has to be undone doubles the wait for the next. */
export class AdaptiveResolution {
  #level = 0;
  #secondsAtLevel = 0;
  #slowSeconds = 0;
  #fastSeconds = 0;
  #secondsToStepUp = MIN_SECONDS_TO_STEP_UP;
  #lastStepWasUp = false;

  get scale(): number {
    return SCALES[this.#level];
  }

  /** Call once a second, with the frame rate as a fraction of what the display can show. */
  onFrameRate(fraction: number): void {
    if (++this.#secondsAtLevel <= IGNORED_SECONDS) return;
    this.#slowSeconds = fraction < TOO_SLOW ? this.#slowSeconds + 1 : 0;
    this.#fastSeconds = fraction >= FAST_ENOUGH ? this.#fastSeconds + 1 : 0;
    if (this.#slowSeconds >= SLOW_SECONDS_TO_STEP_DOWN && this.#level < SCALES.length - 1) {
      const undoesStepUp = this.#lastStepWasUp && this.#secondsAtLevel < 60;
      this.#secondsToStepUp = undoesStepUp
        ? Math.min(2 * this.#secondsToStepUp, MAX_SECONDS_TO_STEP_UP)
        : MIN_SECONDS_TO_STEP_UP;
      this.#setLevel(this.#level + 1);
    } else if (this.#fastSeconds >= this.#secondsToStepUp && this.#level > 0) this.#setLevel(this.#level - 1);
  }

  #setLevel(level: number): void {
    this.#lastStepWasUp = level < this.#level;
    this.#level = level;
    this.#secondsAtLevel = this.#slowSeconds = this.#fastSeconds = 0;
  }
}

/** Fractions of the display's resolution, along each side. */
const SCALES = [1, 0.8, 0.65, 0.5, 0.35];
/** All in seconds. A change rebuilds the floodplain, which is slow for a moment and says nothing. */
const SETTLING = 6;
const LATE_FOR = 4;
const FIRST_WAIT = 20;
const LONGEST_WAIT = 1800;

/** Chooses a view's resolution from its frame rate. Each step up that has to be undone doubles the wait for the next. */
export class Quality {
  #level = 0;
  #age = 0;
  #late = 0;
  #steady = 0;
  #wait = FIRST_WAIT;
  #raised = false;

  get scale(): number {
    return SCALES[this.#level];
  }

  /** Call once a second, with the frame rate as a fraction of what the display could show. */
  hear(share: number): void {
    if (++this.#age <= SETTLING) return;
    this.#late = share < 0.7 ? this.#late + 1 : 0;
    this.#steady = share >= 0.92 ? this.#steady + 1 : 0;
    if (this.#late >= LATE_FOR && this.#level < SCALES.length - 1) {
      this.#wait = this.#raised && this.#age < 60 ? Math.min(2 * this.#wait, LONGEST_WAIT) : FIRST_WAIT;
      this.#step(1);
    } else if (this.#steady >= this.#wait && this.#level > 0) this.#step(-1);
  }

  #step(by: 1 | -1): void {
    this.#level += by;
    this.#raised = by < 0;
    this.#age = this.#late = this.#steady = 0;
  }
}

/** Room to spare, so that a river that is growing does not outgrow its buffer at every frame. */
const HEADROOM = 1.15;

/** Cuts a frame's arrays from one buffer that is used again, so that a longer river allocates no more. */
export class FloatPool {
  #buffer = new Float32Array();
  #used = 0;

  /** The array holds whatever was there before, and is valid until `reset`. */
  take(length: number): Float32Array {
    const start = this.#used;
    this.#used += length;
    return this.#used <= this.#buffer.length ? this.#buffer.subarray(start, this.#used) : new Float32Array(length);
  }

  /** Makes all the memory free again, and grows it if it was too little. */
  reset(): void {
    if (this.#used > this.#buffer.length) this.#resize();
    this.#used = 0;
  }

  /** Gives up memory that is well over what is in use. Call before `reset`. */
  trim(): void {
    if (this.#used * HEADROOM ** 3 < this.#buffer.length) this.#resize();
  }

  #resize(): void {
    this.#buffer = new Float32Array(Math.ceil(HEADROOM * this.#used));
  }
}

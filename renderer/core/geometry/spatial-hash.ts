/** The buckets of two rows are this far apart, so that no two of four neighbouring cells share a bucket. */
const ROW_STRIDE = 0x37_79_b1;
const MIN_BUCKETS = 64;

/** Finds the items near a place. Filled anew for each use, without allocating. */
export class SpatialHash {
  /** The items that the last `near` found. */
  found = new Int32Array(0);
  #heads = new Int32Array(0);
  #next = new Int32Array(0);
  #perUnit = 1;

  /** Empties the hash. Items must be numbered below `capacity`, and searches will cover `radius`. */
  reset(capacity: number, radius: number): void {
    if (capacity >= this.#next.length) {
      const size = Math.max(MIN_BUCKETS, 2 ** Math.ceil(Math.log2(capacity + 2)));
      this.#heads = new Int32Array(2 * size);
      this.#next = new Int32Array(size);
      this.found = new Int32Array(size);
    }
    this.#heads.fill(-1);
    // With cells twice as wide as the radius, a search needs only four of them.
    this.#perUnit = 1 / (2 * radius);
  }

  add(item: number, x: number, y: number): void {
    const bucket = cellOf(x * this.#perUnit, y * this.#perUnit) & (this.#heads.length - 1);
    this.#next[item] = this.#heads[bucket];
    this.#heads[bucket] = item;
  }

  /** Fills `found` with every item within the radius of a place, and some beyond it. Returns how many. */
  near(x: number, y: number): number {
    const heads = this.#heads;
    const next = this.#next;
    const { found } = this;
    const mask = heads.length - 1;
    const first = cellOf(x * this.#perUnit - 0.5, y * this.#perUnit - 0.5) & mask;
    let count = 0;
    for (let corner = 0; corner < 4; corner++) {
      const bucket = (first + (corner & 1) + (corner >> 1) * ROW_STRIDE) & mask;
      for (let item = heads[bucket]; item >= 0; item = next[item]) found[count++] = item;
    }
    return count;
  }
}

function cellOf(column: number, row: number): number {
  return ((Math.floor(column) | 0) + Math.imul(Math.floor(row), ROW_STRIDE)) | 0;
}

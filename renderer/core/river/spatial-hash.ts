/** Finds the items near a place. Filled anew for each use, without allocating. */
export class SpatialHash {
  /** The items that the last `near` found. */
  found = new Int32Array(0);
  #heads = new Int32Array(0);
  #next = new Int32Array(0);
  #columns = new Int32Array(0);
  #rows = new Int32Array(0);
  #perUnit = 1;

  /** Empties the hash. Items must be numbered below `capacity`, and searches will cover `radius`. */
  reset(capacity: number, radius: number): void {
    if (capacity >= this.#next.length) {
      const size = 2 ** Math.ceil(Math.log2(capacity + 2));
      this.#heads = new Int32Array(2 * size);
      this.#next = new Int32Array(size);
      this.#columns = new Int32Array(size);
      this.#rows = new Int32Array(size);
      this.found = new Int32Array(size);
    }
    this.#heads.fill(-1);
    // With cells twice as wide as the radius, a search needs only four of them.
    this.#perUnit = 1 / (2 * radius);
  }

  add(item: number, x: number, y: number): void {
    const column = (this.#columns[item] = Math.floor(x * this.#perUnit) | 0);
    const row = (this.#rows[item] = Math.floor(y * this.#perUnit) | 0);
    const bucket = this.#bucket(column, row);
    this.#next[item] = this.#heads[bucket];
    this.#heads[bucket] = item;
  }

  /** Fills `found` with every item within the radius of a place, and some beyond it. Returns how many. */
  near(x: number, y: number): number {
    const heads = this.#heads;
    const next = this.#next;
    const columns = this.#columns;
    const rows = this.#rows;
    const { found } = this;
    const left = Math.floor(x * this.#perUnit - 0.5) | 0;
    const top = Math.floor(y * this.#perUnit - 0.5) | 0;
    let count = 0;
    for (let corner = 0; corner < 4; corner++) {
      const column = left + (corner & 1);
      const row = top + (corner >> 1);
      for (let item = heads[this.#bucket(column, row)]; item >= 0; item = next[item]) {
        if (columns[item] === column && rows[item] === row) found[count++] = item;
      }
    }
    return count;
  }

  #bucket(column: number, row: number): number {
    return (Math.imul(column, 73_856_093) ^ Math.imul(row, 19_349_663)) & (this.#heads.length - 1);
  }
}

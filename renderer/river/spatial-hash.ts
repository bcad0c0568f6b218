/** Finds the items in the nine cells around a place. Filled anew for each use, without allocating. */
export class SpatialHash {
  /** The items that the last `near` found. */
  found = new Int32Array(0);
  #heads = new Int32Array(0);
  #next = new Int32Array(0);
  #columns = new Int32Array(0);
  #rows = new Int32Array(0);
  #cell = 1;

  /** Empties the hash, for items numbered below `capacity`. */
  reset(capacity: number, cell: number): void {
    if (capacity >= this.#next.length) {
      const size = 2 ** Math.ceil(Math.log2(capacity + 2));
      this.#heads = new Int32Array(2 * size);
      this.#next = new Int32Array(size);
      this.#columns = new Int32Array(size);
      this.#rows = new Int32Array(size);
      this.found = new Int32Array(size);
    }
    this.#heads.fill(-1);
    this.#cell = cell;
  }

  add(item: number, x: number, y: number): void {
    const column = (this.#columns[item] = Math.floor(x / this.#cell) | 0);
    const row = (this.#rows[item] = Math.floor(y / this.#cell) | 0);
    const bucket = this.#bucket(column, row);
    this.#next[item] = this.#heads[bucket];
    this.#heads[bucket] = item;
  }

  /** Fills `found` with every item within one cell's size of the place, and some beyond. Returns how many. */
  near(x: number, y: number): number {
    const homeColumn = Math.floor(x / this.#cell) | 0;
    const homeRow = Math.floor(y / this.#cell) | 0;
    let count = 0;
    for (let column = homeColumn - 1; column <= homeColumn + 1; column++) {
      for (let row = homeRow - 1; row <= homeRow + 1; row++) {
        for (let item = this.#heads[this.#bucket(column, row)]; item >= 0; item = this.#next[item]) {
          if (this.#columns[item] === column && this.#rows[item] === row) this.found[count++] = item;
        }
      }
    }
    return count;
  }

  #bucket(column: number, row: number): number {
    return (Math.imul(column, 73_856_093) ^ Math.imul(row, 19_349_663)) & (this.#heads.length - 1);
  }
}

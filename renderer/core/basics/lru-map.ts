/** A map of bounded size, for what is kept about each sender. When it is full, the key that was set longest ago is dropped. */
export class LruMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly maxSize: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    this.delete(key);
    if (this.size >= this.maxSize) this.delete(this.keys().next().value!);
    return super.set(key, value);
  }
}

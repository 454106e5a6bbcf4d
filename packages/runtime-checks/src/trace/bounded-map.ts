/** A map that forgets its oldest entries rather than grow past a limit. */
export class BoundedMap<Key, Value> extends Map<Key, Value> {
  /** Whether anything was ever forgotten. */
  overflowed = false;

  constructor(private readonly limit: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    if (this.size >= this.limit && !this.has(key)) {
      this.overflowed = true;
      // Finding the oldest entry takes longer with each deletion, so many go at once.
      for (const oldest of this.keys()) {
        this.delete(oldest);
        if (this.size < this.limit * 0.9) break;
      }
    }
    return super.set(key, value);
  }
}

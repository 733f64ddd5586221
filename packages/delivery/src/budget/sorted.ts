/** A set that is kept in order. No two items may compare as equal, or change while they are in it. */
export class Sorted<Item> {
  /** Backwards, since the first is the one most often taken out. */
  readonly #items: Item[] = [];
  readonly #compare: (a: Item, b: Item) => number;

  constructor(compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
  }

  get first(): Item | undefined {
    return this.#items.at(-1);
  }

  add(item: Item): void {
    const index = this.#placeOf(item);
    if (this.#items[index] !== item) this.#items.splice(index, 0, item);
  }

  delete(item: Item): void {
    const index = this.#placeOf(item);
    if (this.#items[index] === item) this.#items.splice(index, 1);
  }

  #placeOf(item: Item): number {
    let [low, high] = [0, this.#items.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#compare(this.#items[middle] as Item, item) > 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

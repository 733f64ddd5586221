/** A set that knows its first item. No two items may compare as equal, or change while they are in it. */
export class Heap<Item> {
  readonly #items: Item[] = [];
  readonly #places = new Map<Item, number>();
  readonly #compare: (a: Item, b: Item) => number;

  constructor(compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
  }

  get first(): Item | undefined {
    return this.#items[0];
  }

  add(item: Item): void {
    if (!this.#places.has(item)) this.#put(item, this.#rise(item, this.#items.length));
  }

  delete(item: Item): void {
    const place = this.#places.get(item);
    if (place === undefined) return;
    this.#places.delete(item);
    const last = this.#items.pop() as Item;
    if (last !== item) this.#put(last, this.#sink(last, this.#rise(last, place)));
  }

  /** Moves a gap up until the item fits in it, and returns where the gap is then. */
  #rise(item: Item, gap: number): number {
    if (gap === 0) return gap;
    const parent = (gap - 1) >> 1;
    if (this.#compare(this.#at(parent), item) < 0) return gap;
    this.#put(this.#at(parent), gap);
    return this.#rise(item, parent);
  }

  /** The same, downwards. */
  #sink(item: Item, gap: number): number {
    const [left, right] = [2 * gap + 1, 2 * gap + 2];
    const { length } = this.#items;
    const child =
      right < length && this.#compare(this.#at(right), this.#at(left)) < 0 ? right : left;
    if (child >= length || this.#compare(item, this.#at(child)) < 0) return gap;
    this.#put(this.#at(child), gap);
    return this.#sink(item, child);
  }

  #at(place: number): Item {
    return this.#items[place] as Item;
  }

  #put(item: Item, place: number): void {
    this.#items[place] = item;
    this.#places.set(item, place);
  }
}

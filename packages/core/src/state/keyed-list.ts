/** A shorter list is searched, which costs less than keeping an index of it. */
const MIN_INDEXED_ITEMS = 32;

/** Shared by a list and all that are made from it, so it may know of later items than a list has. */
interface Index {
  readonly keys: (string | undefined)[];
  readonly positions: Map<string, number>;
}

/**
 * Finds the items of immutable lists by their unique keys, at a cost that does not grow with the
 * list. The index is kept beside the lists, which stay plain data. A list that was made in any other
 * way is indexed when it is first searched.
 */
export class KeyedLists<Item> {
  readonly #keyOf: (item: Item) => string | undefined;
  readonly #indexes = new WeakMap<readonly Item[], Index>();

  /** An item without a key is never found. */
  constructor(keyOf: (item: Item) => string | undefined) {
    this.#keyOf = keyOf;
  }

  /** The position of the item with this key, or -1. */
  find(list: readonly Item[], key: string): number {
    if (list.length < MIN_INDEXED_ITEMS) return list.findLastIndex((it) => this.#keyOf(it) === key);
    const position = this.#indexOf(list).positions.get(key) ?? -1;
    return position < list.length ? position : -1;
  }

  append(list: readonly Item[], item: Item): readonly Item[] {
    const longer = list.concat([item]);
    const index = this.#indexes.get(list);
    if (!index) return longer;
    const key = this.#keyOf(item);
    if (index.keys.length === list.length) add(index, key);
    // The same list may have been given another item before.
    if (index.keys[list.length] === key) this.#indexes.set(longer, index);
    return longer;
  }

  /** The item must have the key of the one that it replaces. */
  replace(list: readonly Item[], position: number, item: Item): readonly Item[] {
    // On a long list this is several times quicker than `with`.
    const changed = list.slice();
    changed[position] = item;
    const index = this.#indexes.get(list);
    if (index) this.#indexes.set(changed, index);
    return changed;
  }

  #indexOf(list: readonly Item[]): Index {
    const known = this.#indexes.get(list);
    if (known) return known;
    const index: Index = { keys: [], positions: new Map() };
    for (const item of list) add(index, this.#keyOf(item));
    this.#indexes.set(list, index);
    return index;
  }
}

function add({ keys, positions }: Index, key: string | undefined): void {
  if (key !== undefined) positions.set(key, keys.length);
  keys.push(key);
}

import type { Change, Entry, Store } from "./store.ts";

/** One account's records of one kind. Its changes take effect through `Records.write`. */
export class Table<Value> {
  readonly #store: Store;
  readonly #account: string;
  readonly #name: string;
  readonly #keepMs: number | undefined;

  constructor(store: Store, account: string, name: string, keepMs: number | undefined) {
    this.#store = store;
    this.#account = account;
    this.#name = name;
    this.#keepMs = keepMs;
  }

  async read(key: string): Promise<Value | undefined> {
    return (await this.#store.read(this.#account, { table: this.#name, key })) as Value | undefined;
  }

  /** Oldest first, and unchecked, so that the reader decides what a damaged record costs. */
  list(): Promise<readonly Entry[]> {
    return this.#store.list(this.#account, this.#name);
  }

  insert(key: string, value: Value): Change {
    return { op: "insert", table: this.#name, key, value, keepMs: this.#keepMs };
  }

  put(key: string, value: Value): Change {
    return { op: "put", table: this.#name, key, value, keepMs: this.#keepMs };
  }

  delete(key: string): Change {
    return { op: "delete", table: this.#name, key };
  }
}

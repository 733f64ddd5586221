import type { Backlog } from "./backlog.ts";
import type { Change, Entry, Place } from "./store.ts";

/** One account's records of one kind. Its changes take effect through `Records`. */
export class Table<Value> {
  readonly #backlog: Backlog;
  readonly #name: string;
  readonly #keepMs: number | undefined;

  constructor(backlog: Backlog, name: string, keepMs: number | undefined) {
    this.#backlog = backlog;
    this.#name = name;
    this.#keepMs = keepMs;
  }

  placeOf(key: string): Place {
    return { table: this.#name, key };
  }

  async read(key: string): Promise<Value | undefined> {
    return (await this.#backlog.read(this.placeOf(key))) as Value | undefined;
  }

  /** Oldest first, and unchecked, so that the reader decides what a damaged record costs. */
  list(): Promise<readonly Entry[]> {
    return this.#backlog.list(this.#name);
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

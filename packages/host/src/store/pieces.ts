// A file's Base64 as many small records, so that neither writing nor reading it blocks the event loop.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Change, Place } from "./store.ts";
import type { Table } from "./table.ts";

/** Data of up to this many characters stays in the record that it belongs to. */
export const MAX_INLINE_CHARS = 4096;
const PIECE_CHARS = 1_000_000;

/** Where a file's data is: under `key/0`, `key/1` and so on. A record has this in place of the data. */
export interface Pieces {
  readonly key: string;
  readonly count: number;
}

export type WriteChange = (change: Change) => Promise<unknown>;

export class PieceRecords {
  readonly #table: Table<string>;

  constructor(table: Table<string>) {
    this.#table = table;
  }

  /** Gives each piece to `write` in a turn of the event loop of its own. */
  async write(key: string, data: string, write: WriteChange): Promise<Pieces> {
    const pieces = { key, count: Math.ceil(data.length / PIECE_CHARS) };
    for (const [index, place] of keysOf(pieces).entries()) {
      if (index > 0) await nextTurn();
      const start = index * PIECE_CHARS;
      await write(this.#table.put(place, data.slice(start, start + PIECE_CHARS)));
    }
    return pieces;
  }

  /** Resolves to `undefined` if a piece has lapsed. */
  async read(pieces: Pieces): Promise<string | undefined> {
    const texts: string[] = [];
    for (const key of keysOf(pieces)) {
      if (texts.length > 0) await nextTurn();
      const text = await this.#table.read(key);
      if (typeof text !== "string") return undefined;
      texts.push(text);
    }
    return texts.join("");
  }

  /** The changes that put the pieces here, as `read` gives them from elsewhere. */
  async *copy(pieces: Pieces, read: (place: Place) => Promise<unknown>): AsyncGenerator<Change> {
    for (const key of keysOf(pieces)) {
      const text = await read(this.#table.placeOf(key));
      if (typeof text === "string") yield this.#table.put(key, text);
      await nextTurn();
    }
  }

  delete(pieces: Pieces): Change[] {
    return keysOf(pieces).map((key) => this.#table.delete(key));
  }
}

function keysOf({ key, count }: Pieces): string[] {
  return Array.from({ length: count }, (_, index) => `${key}/${index}`);
}

import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Entry, SharedFile } from "@underway/core/state";
import type { RunRecord } from "@underway/delivery";
import type { JobRecord } from "./job-record.ts";
import type { Change } from "./store.ts";
import type { Table } from "./table.ts";

/** Data of up to this many characters of Base64 stays in its job's record. */
const MAX_INLINE_CHARS = 4096;
/** The size of one record of a file, which is written or read in a few milliseconds. */
const PIECE_CHARS = 1_000_000;

/** Where a file's data is: under `key/0`, `key/1` and so on. */
interface Pieces {
  readonly key: string;
  readonly count: number;
}

/** A stored record has `pieces` in place of `data`. */
type StoredEntry = Entry & { readonly pieces?: Pieces };

/**
 * The files of one job's run. Each is written once and in pieces, so that the job's record stays
 * small however often it is saved.
 */
export class StoredFiles {
  readonly #table: Table<string>;
  /** By the file's data. */
  readonly #stored = new Map<string, Pieces>();

  constructor(table: Table<string>) {
    this.#table = table;
  }

  /** Writes the files that are not stored yet. */
  async save(run: RunRecord, write: (change: Change) => Promise<void>): Promise<void> {
    for (const { data = "" } of filesOf(run)) {
      if (data.length <= MAX_INLINE_CHARS || this.#stored.has(data)) continue;
      const pieces = { key: randomUUID(), count: Math.ceil(data.length / PIECE_CHARS) };
      for (const [index, key] of keysOf(pieces).entries()) {
        if (index > 0) await nextTurn();
        const start = index * PIECE_CHARS;
        await write(this.#table.put(key, data.slice(start, start + PIECE_CHARS)));
      }
      this.#stored.set(data, pieces);
    }
  }

  /** The record as it is stored, without the data that `save` has written. */
  withoutData(record: JobRecord): JobRecord {
    if (!record.run || this.#stored.size === 0) return record;
    const entries = record.run.state.entries.map((entry): StoredEntry => {
      const pieces = entry.kind === "file" && this.#stored.get(entry.data ?? "");
      return pieces ? { ...entry, data: undefined, pieces } : entry;
    });
    return { ...record, run: withEntries(record.run, entries) };
  }

  /** A stored record with its data. A file that has lapsed keeps only its name. */
  async withData(record: JobRecord): Promise<JobRecord> {
    if (!record.run) return record;
    const entries: StoredEntry[] = [...record.run.state.entries];
    for (const [index, entry] of entries.entries()) {
      if (entry.kind !== "file" || !entry.pieces) continue;
      const { pieces, ...file } = entry;
      entries[index] = { ...file, data: await this.#read(pieces) };
    }
    return { ...record, run: withEntries(record.run, entries) };
  }

  /** The changes that delete every file but those which `kept` has yet to upload. */
  delete(kept: RunRecord | undefined): Change[] {
    const needed = new Set(kept && filesOf(kept).map(({ data }) => data));
    return [...this.#stored].flatMap(([data, pieces]) =>
      needed.has(data) ? [] : keysOf(pieces).map((key) => this.#table.delete(key)),
    );
  }

  async #read(pieces: Pieces): Promise<string | undefined> {
    const texts: string[] = [];
    for (const key of keysOf(pieces)) {
      if (texts.length > 0) await nextTurn();
      const text = await this.#table.read(key);
      if (typeof text !== "string") return undefined;
      texts.push(text);
    }
    const data = texts.join("");
    this.#stored.set(data, pieces);
    return data;
  }
}

function filesOf({ state }: RunRecord): SharedFile[] {
  return state.entries.filter((entry) => entry.kind === "file");
}

function withEntries(run: RunRecord, entries: readonly Entry[]): RunRecord {
  return { ...run, state: { ...run.state, entries } };
}

function keysOf({ key, count }: Pieces): string[] {
  return Array.from({ length: count }, (_, index) => `${key}/${index}`);
}

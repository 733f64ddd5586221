import { randomUUID } from "node:crypto";
import type { Entry, SharedFile } from "@underway/core/state";
import type { RunRecord } from "@underway/delivery";
import type { JobRecord } from "./job-record.ts";
import { MAX_INLINE_CHARS, type PieceRecords, type Pieces, type WriteChange } from "./pieces.ts";
import type { Change } from "./store.ts";

/** A stored record has `pieces` in place of `data`. */
type StoredEntry = Entry & { readonly pieces?: Pieces };

/**
 * The files that one job's run sends. Each is written once and in pieces, so that the job's record stays
 * small however often it is saved.
 */
export class RunFiles {
  readonly #records: PieceRecords;
  /** By the file's data. */
  readonly #stored = new Map<string, Pieces>();

  constructor(records: PieceRecords) {
    this.#records = records;
  }

  /** Writes the files that are not stored yet. */
  async save(run: RunRecord, write: WriteChange): Promise<void> {
    for (const { data = "" } of filesOf(run)) {
      if (data.length <= MAX_INLINE_CHARS || this.#stored.has(data)) continue;
      this.#stored.set(data, await this.#records.write(randomUUID(), data, write));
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
      const data = await this.#records.read(pieces);
      if (data !== undefined) this.#stored.set(data, pieces);
      entries[index] = { ...file, data };
    }
    return { ...record, run: withEntries(record.run, entries) };
  }

  /** The changes that delete every file but those which `kept` has yet to upload. */
  delete(kept: RunRecord | undefined): Change[] {
    const needed = new Set(kept && filesOf(kept).map(({ data }) => data));
    const stored = [...this.#stored];
    // A finished job may stay in memory for long, and its files must not.
    this.#stored.clear();
    return stored.flatMap(([data, pieces]) =>
      needed.has(data) ? [] : this.#records.delete(pieces),
    );
  }
}

/** Where a stored record has the data of its run's files. */
export function piecesOf({ run }: JobRecord): Pieces[] {
  return run?.state.entries.flatMap(({ pieces }: StoredEntry) => pieces ?? []) ?? [];
}

function filesOf({ state }: RunRecord): SharedFile[] {
  return state.entries.filter((entry) => entry.kind === "file");
}

function withEntries(run: RunRecord, entries: readonly Entry[]): RunRecord {
  return { ...run, state: { ...run.state, entries } };
}

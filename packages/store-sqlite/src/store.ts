import { resolve } from "node:path";
import type { Change, Entry, Place, Store } from "@underway/host";
import { connect, type Connection } from "./connect.ts";
import type { Database } from "./database.ts";
import { explaining } from "./errors.ts";
import { MIGRATIONS } from "./format.ts";
import { decode, encode } from "./json.ts";
import { SWEEP_EVERY_MS, SWEEP_RECORDS } from "./limits.ts";

const AT_PLACE = "account = ? AND collection = ? AND key = ?";
const KEPT = "(lapses_at IS NULL OR lapses_at > ?)";
const ADD = `INSERT INTO records (account, collection, key, lapses_at, value) VALUES (?, ?, ?, ?, ?)
  ON CONFLICT (account, collection, key)`;
const SQL = {
  read: `SELECT value FROM records WHERE ${AT_PLACE} AND ${KEPT}`,
  list: `SELECT key, value FROM records WHERE account = ? AND collection = ? AND ${KEPT}
    ORDER BY position`,
  accounts: `SELECT DISTINCT account FROM records WHERE collection = ? AND ${KEPT}`,
  insert: `${ADD} DO NOTHING`,
  put: `${ADD} DO UPDATE SET lapses_at = excluded.lapses_at, value = excluded.value`,
  delete: `DELETE FROM records WHERE ${AT_PLACE}`,
  deleteLapsed: `DELETE FROM records WHERE ${AT_PLACE} AND lapses_at <= ?`,
  sweep: `DELETE FROM records WHERE position IN
    (SELECT position FROM records WHERE lapses_at <= ? LIMIT ${SWEEP_RECORDS})`,
} as const;

export interface SqliteStoreOptions {
  /** For a short command, which may run beside the host that has locked the folder. */
  readonly guest?: boolean;
  /** What records lapse by. The default is the system's clock. */
  readonly clock?: { now(): number };
}

/**
 * Opens the store in a folder, making both if need be, and locks the folder until `close`. Throws
 * if another host has it, or if the store is damaged, read-only or of a newer format.
 */
export function openSqliteStore(folder: string, options: SqliteStoreOptions = {}): Store {
  const dir = resolve(folder);
  const connection = explaining(dir, () => connect(dir, options.guest === true, MIGRATIONS));
  return new SqliteStore(dir, connection, options.clock ?? Date);
}

export class SqliteStore implements Store {
  readonly #dir: string;
  readonly #database: Database;
  readonly #release: () => void;
  readonly #clock: { now(): number };
  #sweptAt = -Infinity;

  constructor(dir: string, connection: Connection, clock: { now(): number }) {
    this.#dir = dir;
    this.#database = connection.database;
    this.#release = connection.release;
    this.#clock = clock;
  }

  async read(account: string, place: Place): Promise<unknown> {
    const [row] = this.#select<{ value: string }>(SQL.read, account, place.table, place.key);
    return row && decode(row.value);
  }

  async list(account: string, table: string): Promise<readonly Entry[]> {
    return this.#select<{ key: string; value: string }>(SQL.list, account, table).map((row) => ({
      key: String(decode(row.key)),
      value: decode(row.value),
    }));
  }

  async accounts(table: string): Promise<readonly string[]> {
    return this.#select<{ account: string }>(SQL.accounts, table).map((row) =>
      String(decode(row.account)),
    );
  }

  async write(account: string, changes: readonly Change[]): Promise<boolean> {
    const now = this.#clock.now();
    return explaining(this.#dir, () => {
      if (Math.abs(now - this.#sweptAt) >= SWEEP_EVERY_MS) this.#sweep(now);
      return this.#database.transaction(() =>
        changes.every((change) => this.#apply(account, change, now)),
      );
    });
  }

  async close(): Promise<void> {
    try {
      this.#database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // What could not be moved stays in the log, where the next start finds it.
    }
    this.#release();
  }

  #select<Row>(sql: string, ...names: string[]): Row[] {
    const now = this.#clock.now();
    return explaining(this.#dir, () => this.#database.all<Row>(sql, ...names.map(encode), now));
  }

  #apply(account: string, change: Change, now: number): boolean {
    const place = [account, change.table, change.key].map(encode);
    if (change.op === "delete") {
      this.#database.run(SQL.delete, ...place);
      return true;
    }
    const lapsesAt = change.keepMs === undefined ? null : now + change.keepMs;
    this.#database.run(SQL.deleteLapsed, ...place, now);
    return this.#database.run(SQL[change.op], ...place, lapsesAt, encode(change.value)) > 0;
  }

  /** SQLite reuses the pages that this frees, so the file stops growing. */
  #sweep(now: number): void {
    this.#database.transaction(() => {
      if (this.#database.run(SQL.sweep, now) < SWEEP_RECORDS) this.#sweptAt = now;
      return true;
    });
  }
}

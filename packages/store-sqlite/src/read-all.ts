import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Place } from "@underway/host";
import { Database } from "./database.ts";
import { explaining, StateError, stateError } from "./errors.ts";
import { DATABASE_FILE, sizeOf } from "./folder.ts";
import { formatOf, MIGRATIONS } from "./format.ts";
import { decode } from "./json.ts";
import { BUSY_TIMEOUT_MS, PAGE_RECORDS } from "./limits.ts";
import { lockFolder } from "./lock.ts";

const PAGE = `SELECT * FROM records WHERE position > ? AND (lapses_at IS NULL OR lapses_at > ?)
  ORDER BY position LIMIT ${PAGE_RECORDS}`;

interface Row {
  readonly position: number;
  readonly account: string;
  readonly collection: string;
  readonly key: string;
  readonly lapses_at: number | null;
  readonly value: string;
}

interface StoredRecord extends Place {
  readonly account: string;
  readonly value: unknown;
  /** How much longer it is kept, or `undefined` for good. */
  readonly keepMs: number | undefined;
}

/**
 * Gives `use` every record that has not lapsed, oldest first, and keeps hosts out of the folder
 * until it is done. The database is only read, so it is not migrated: every format so far has
 * records that are valid in today's.
 */
export async function readAllRecords<Result>(
  dir: string,
  use: (records: Iterable<StoredRecord>) => Promise<Result>,
  clock: { now(): number } = Date,
): Promise<Result> {
  const file = join(dir, DATABASE_FILE);
  const unlock = explaining(dir, () => {
    if (sizeOf(file) > 0) return lockFolder(dir);
    throw new StateError(`There is no state in ${dir}. Check stateDir.`);
  });
  let database: Database | undefined;
  try {
    const opened = explaining(dir, () => {
      database = new Database(`${pathToFileURL(file).href}?mode=ro`, BUSY_TIMEOUT_MS);
      // One snapshot for all the pages, since a guest needs no lock to write.
      database.exec("BEGIN");
      formatOf(database, dir, MIGRATIONS);
      if (database.pragma("quick_check(1)") !== "ok") throw stateError(dir, "damaged");
      return database;
    });
    return await use(recordsIn(opened, dir, clock));
  } finally {
    database?.close();
    unlock();
  }
}

function* recordsIn(
  database: Database,
  dir: string,
  clock: { now(): number },
): Generator<StoredRecord> {
  const pageAfter = (position: number, now: number): Row[] =>
    explaining(dir, () => database.all<Row>(PAGE, position, now));
  let after: number | undefined = 0;
  while (after !== undefined) {
    const now = clock.now();
    const rows = pageAfter(after, now);
    for (const row of rows) {
      yield {
        account: String(decode(row.account)),
        table: String(decode(row.collection)),
        key: String(decode(row.key)),
        value: decode(row.value),
        keepMs: row.lapses_at === null ? undefined : row.lapses_at - now,
      };
    }
    after = rows.at(-1)?.position;
  }
}

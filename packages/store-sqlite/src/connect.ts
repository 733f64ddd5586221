import { join } from "node:path";
import { Database } from "./database.ts";
import { stateError } from "./errors.ts";
import { DATABASE_FILE, prepareFolder } from "./folder.ts";
import { formatOf, migrate, type Migration, peekAtFormat } from "./format.ts";
import { BUSY_TIMEOUT_MS, MAX_IDLE_LOG_BYTES } from "./limits.ts";
import { lockFolder } from "./lock.ts";

export interface Connection {
  readonly database: Database;
  /** Closes the database, and gives up the folder. */
  readonly release: () => void;
}

/** Opens the folder's database in the latest format, or throws before anything in it has changed. */
export function connect(dir: string, guest: boolean, migrations: readonly Migration[]): Connection {
  peekAtFormat(dir, migrations);
  prepareFolder(dir);
  let unlock = guest ? undefined : lockFolder(dir);
  let database: Database | undefined;
  const release = (): void => {
    database?.close();
    unlock?.();
  };
  try {
    database = new Database(join(dir, DATABASE_FILE), BUSY_TIMEOUT_MS);
    const format = formatOf(database, dir, migrations);
    if (!guest && database.pragma("quick_check(1)") !== "ok") throw stateError(dir, "damaged");
    database.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA journal_size_limit = ${MAX_IDLE_LOG_BYTES};
    `);
    if (format < migrations.length) {
      // The format must not change under a host of an older version.
      if (format > 0) unlock ??= lockFolder(dir);
      migrate(database, dir, migrations);
    }
    checkWritable(database);
    return { database, release };
  } catch (error) {
    release();
    throw error;
  }
}

/** SQLite opens a read-only file without a word, and objects only to the first write. */
function checkWritable(database: Database): void {
  database.transaction(() => {
    database.exec("PRAGMA user_version = 0");
    return false;
  });
}

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Database } from "./database.ts";
import { StateError } from "./errors.ts";
import { DATABASE_FILE, sizeOf } from "./folder.ts";

/** Turns one format into the next, inside a transaction. */
export type Migration = (database: Database) => void;

/**
 * The first makes format 1 from an empty file, and the last makes today's. Add to the end, and
 * never change one that has been released.
 */
export const MIGRATIONS: readonly Migration[] = [
  // Every text is JSON, in which a NUL or a lone surrogate survives.
  (database) =>
    database.exec(`
      CREATE TABLE records (
        position INTEGER PRIMARY KEY,
        account TEXT NOT NULL,
        collection TEXT NOT NULL,
        key TEXT NOT NULL,
        lapses_at REAL,
        value TEXT NOT NULL,
        UNIQUE (account, collection, key)
      ) STRICT;
      CREATE INDEX lapsing ON records (lapses_at) WHERE lapses_at IS NOT NULL;
    `),
  // Format 2 adds checkpoints, tables and optional fields, so each record of format 1 is valid as it
  // is. The number keeps out an older version, which would ignore them and then write over them.
  () => {},
];

/** Refuses a newer format without changing a byte, which an ordinary connection cannot promise. */
export function peekAtFormat(dir: string, migrations: readonly Migration[]): void {
  const file = join(dir, DATABASE_FILE);
  if (sizeOf(file) === 0) return;
  let database: Database | undefined;
  try {
    database = new Database(`${pathToFileURL(file).href}?immutable=1`);
    formatOf(database, dir, migrations);
  } catch (error) {
    // Without its log a sound file can look damaged, so the real connection is the judge of that.
    if (error instanceof StateError) throw error;
  } finally {
    database?.close();
  }
}

/** Throws if the format is newer than `migrations` can make. An empty file has format 0. */
export function formatOf(
  database: Database,
  dir: string,
  migrations: readonly Migration[],
): number {
  const format = Number(database.pragma("user_version"));
  if (format <= migrations.length) return format;
  throw new StateError(
    `The state in ${dir} has format ${format}, and this Underway reads up to format ${migrations.length}. Upgrade Underway, or change stateDir.`,
  );
}

/** Makes every migration that is due, or none. */
export function migrate(database: Database, dir: string, migrations: readonly Migration[]): void {
  database.transaction(() => {
    for (const step of migrations.slice(formatOf(database, dir, migrations))) step(database);
    database.exec(`PRAGMA user_version = ${migrations.length}`);
    return true;
  });
  // An older version looks for the format in the main file alone.
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}

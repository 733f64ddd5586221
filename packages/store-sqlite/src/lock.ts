import { truncateSync } from "node:fs";
import { join } from "node:path";
import { Database } from "./database.ts";
import { StateError, troubleOf } from "./errors.ts";
import { LOCK_FILE } from "./folder.ts";

/**
 * Takes the folder for this host, and returns what gives it up. The lock is an open transaction on
 * an empty database, so the system lifts it however the process ends, and no child inherits it.
 */
export function lockFolder(dir: string): () => void {
  try {
    return takeLock(dir);
  } catch (error) {
    if (troubleOf(error) !== "damaged") throw error;
    // The file holds nothing of value, and whoever had the lock would have made it look busy.
    truncateSync(join(dir, LOCK_FILE));
    return takeLock(dir);
  }
}

function takeLock(dir: string): () => void {
  const lock = new Database(join(dir, LOCK_FILE));
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (cause) {
    lock.close();
    if (troubleOf(cause) !== "busy") throw cause;
    throw new StateError(
      `Another Underway is running on the state in ${dir}. Stop it first, or give this one a stateDir of its own.`,
      { cause },
    );
  }
  return () => lock.close();
}

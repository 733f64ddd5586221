import {
  accessSync,
  chmodSync,
  constants,
  mkdirSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { stateError } from "./errors.ts";

export const DATABASE_FILE = "state.db";
export const LOCK_FILE = "host.lock";
const LOG_FILE = `${DATABASE_FILE}-wal`;
const FILES = [DATABASE_FILE, LOG_FILE, `${DATABASE_FILE}-shm`, LOCK_FILE];

/** Makes the folder and its files, for this user alone. SQLite gives its log the database's mode. */
export function prepareFolder(dir: string): void {
  // SQLite would take this for a new database, and delete the log that holds what is left.
  if (sizeOf(join(dir, LOG_FILE)) > 0 && sizeOf(join(dir, DATABASE_FILE)) === 0) {
    throw stateError(dir, "damaged");
  }
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  accessSync(dir, constants.W_OK);
  for (const name of [DATABASE_FILE, LOCK_FILE]) create(join(dir, name));
  const names = readdirSync(dir);
  const ours = names.filter((name) => FILES.includes(name)).map((name) => join(dir, name));
  for (const path of ours) makePrivate(path);
  // Others may need a folder that holds other things.
  if (ours.length === names.length) makePrivate(dir);
}

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** Never opens a file that is there: closing it would drop the locks that this process has on it. */
function create(path: string): void {
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    accessSync(path, constants.R_OK | constants.W_OK);
  }
}

function makePrivate(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  // A mounted volume may belong to somebody else, who alone can change it.
  if (!stats || stats.uid !== process.getuid?.()) return;
  if (stats.mode & 0o077) chmodSync(path, stats.mode & 0o700);
}

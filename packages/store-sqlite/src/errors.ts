/** The state cannot be used. The message says why, and what to do. */
export class StateError extends Error {}

type Trouble = "full" | "readOnly" | "damaged" | "busy" | "disk";

/** SQLITE_IOERR_SHMSIZE: no room for the log's index, which is the first thing that a start writes. */
const INDEX_CANNOT_GROW = 4874;

/** By SQLite's primary result code, or by the system's name for the error. */
const TROUBLES: Readonly<Record<number | string, Trouble>> = {
  3: "readOnly",
  5: "busy",
  8: "readOnly",
  10: "disk",
  11: "damaged",
  13: "full",
  26: "damaged",
  EACCES: "readOnly",
  EDQUOT: "full",
  ENOSPC: "full",
  EPERM: "readOnly",
  EROFS: "readOnly",
};

const WORDS: Readonly<Record<Trouble, string>> = {
  full: "cannot be written, because the disk is full. Free some space. What was saved is intact",
  readOnly: "is read-only. Let this user write to the folder and its files, or change stateDir",
  damaged: "is damaged. Restore the folder from a backup, or move it away to start afresh",
  busy: "is being kept busy by another program",
  disk: "could not be read or written. Check that the disk is sound and has free space",
};

export function troubleOf(error: unknown): Trouble | undefined {
  const { rawCode, code } = Object(error) as { rawCode?: number; code?: string };
  if (rawCode === INDEX_CANNOT_GROW) return "full";
  return TROUBLES[rawCode === undefined ? String(code) : rawCode & 0xff];
}

export function stateError(dir: string, trouble: Trouble, cause?: unknown): StateError {
  return new StateError(`The state in ${dir} ${WORDS[trouble]}.`, { cause });
}

/** Runs `work`, and puts whatever it throws into words for the person who runs the bot. */
export function explaining<Result>(dir: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof StateError) throw cause;
    const trouble = troubleOf(cause);
    if (trouble) throw stateError(dir, trouble, cause);
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new StateError(`The state in ${dir} cannot be used: ${why}`, { cause });
  }
}

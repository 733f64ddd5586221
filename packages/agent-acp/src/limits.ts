/** From starting the program to having a session. A launcher may have to download it first. */
export const START_TIMEOUT_MS = 120_000;

/** How long a cancelled turn may go on before its program is ended. */
export const CANCEL_GRACE_MS = 5000;

/** How long a permission request waits for an update that says where its command would run. */
export const LATE_ARGUMENTS_MS = 2000;

export const IDLE_TIMEOUT_MS = 15 * 60_000;
export const MAX_IDLE_CHILDREN = 4;

/** Comparing takes time by the square of the changed lines. Past this, both texts are shown. */
export const MAX_DIFF_LINES = 1000;

/** What one folder keeps of the files that people sent. The oldest are removed first. */
export const MAX_SAVED_FILES = 100;
export const MAX_SAVED_BYTES = 500 * 1024 * 1024;

/** After this many failed turns in a row, the chat suggests a fresh session. */
export const REPEATED_FAILURES = 2;

/** How many pages of an agent's earlier sessions are read. */
export const MAX_SESSION_PAGES = 10;

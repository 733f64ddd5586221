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

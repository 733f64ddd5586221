/** How long a write waits for another process's write to end. */
export const BUSY_TIMEOUT_MS = 5000;
/** How often writing also deletes lapsed records. */
export const SWEEP_EVERY_MS = 60_000;
/** The most that one sweep deletes, so that no write waits long. The next write goes on. */
export const SWEEP_RECORDS = 1000;
/** What the write-ahead log is cut back to, once its contents are in the database. */
export const MAX_IDLE_LOG_BYTES = 8 * 1024 * 1024;
/** How many records are held in memory at once while the whole store is read. */
export const PAGE_RECORDS = 100;

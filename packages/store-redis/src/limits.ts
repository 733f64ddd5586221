/** How long the server may be silent, when connecting or with a reply due, before calls reject. */
export const SILENCE_MS = 5000;
export const RECONNECT_EVERY_MS = 250;
/** One blocking read of an inbox. It is well under `SILENCE_MS`, so that idleness is no fault. */
export const BLOCK_MS = 2000;
/** What one account's inbox holds before it refuses more. */
export const MAX_INBOX_ITEMS = 10_000;
/** The most lapsed records that one write deletes, so that none waits long. */
export const SWEEP_RECORDS = 100;
/** How long a write whose reply was lost can still be taken back. */
export const KEEP_UNDO_MS = 86_400_000;
/** About how many of the server's keys one step of a scan looks at. */
export const SCAN_KEYS = 1000;
/** How long one Sentinel may be silent before the next is asked. */
export const SENTINEL_SILENCE_MS = 1000;
/** How long a call waits for replicas. It is well under `SILENCE_MS`, so that the error names them. */
export const REPLICA_WAIT_MS = 2000;
/** With a longer `down-after-milliseconds`, a failover outlasts the leases. */
export const MAX_DOWN_AFTER_MS = 2000;
/** How many records a copy sends before it waits for their replies. */
export const COPY_RECORDS = 100;

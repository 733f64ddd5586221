export const MAX_BODY_BYTES = 1_000_000;
export const MAX_CONNECTIONS = 1000;
export const MAX_CONTEXT_ID_CHARS = 256;

/** Tasks that are running or waiting. One more is refused. */
export const MAX_OPEN_TASKS = 200;
/** Finished tasks are forgotten, oldest first, beyond either of these. */
export const MAX_FINISHED_TASKS = 1000;
export const MAX_FINISHED_CHARS = 64_000_000;
/** A task's history holds this many of the client's latest messages. */
export const MAX_HISTORY_MESSAGES = 20;

/** How long clients get to read their last update at shutdown. */
export const CLOSE_GRACE_MS = 1000;

export const CARD_TIMEOUT_MS = 30_000;

/** After Stop: how long to wait to learn the task's id, and then for its cancellation. */
export const CANCEL_TIMEOUT_MS = 5000;

export const MAX_REDIRECTS = 5;

/** For a response that is not a stream. The SDK bounds each event of a stream, at 4 MiB. */
export const MAX_RESPONSE_BYTES = 32 * 1024 * 1024;

/** The wait before each attempt to find a lost task again. News from the task starts it over. */
export const RECONNECT_DELAYS_MS = [100, 500, 2000, 5000, 10_000] as const;
/** Per message sent, however much news there is. */
export const MAX_RECONNECTS = 100;

/** How long to wait for more after a bare message, on a stream that stays open. */
export const QUIET_AFTER_MESSAGE_MS = 1500;

/** How many of the newest tasks are searched for one whose id was never heard. */
export const MAX_SEARCHED_TASKS = 50;

/** How much of a task's history is searched for an answer. Unasked, the 0.3 SDK sends none. */
export const MAX_SEARCHED_MESSAGES = 100;

export const FIRST_POLL_MS = 100;
export const SLOWEST_POLL_MS = 2000;
/** About two hours, per message sent. */
export const MAX_POLLS = 3600;

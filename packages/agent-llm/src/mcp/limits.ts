/** Leaves room in a tool's name for the tool. */
export const MAX_SERVER_NAME_CHARS = 32;
export const MAX_DESCRIPTION_CHARS = 4000;

export const START_TIMEOUT_MS = 30_000;
/** How long an HTTP server may take over `server/discover` before it is taken for an old one. */
export const DISCOVER_TIMEOUT_MS = 15_000;
/** How long a run waits for a server that failed to start last time, or for a routine reply. */
export const BRIEF_WAIT_MS = 5000;
/** Counted from the start of a call or from its last progress or answered question. */
export const CALL_SILENCE_MS = 5 * 60_000;
export const CALL_TIMEOUT_MS = 60 * 60_000;
/** How often one call may come back for more input. */
export const MAX_INPUT_ROUNDS = 20;
/** How often an HTTP server is checked while a call waits for it. */
export const PING_INTERVAL_MS = 15_000;

export const MAX_IMAGES_PER_RESULT = 5;
/** As base64. It is Anthropic's limit. */
export const MAX_IMAGE_MIB = 5;

export const MAX_MESSAGE_MIB = 10;
/** For a progress message, a line of stderr or the reason for a failure. */
export const MAX_QUOTED_CHARS = 1000;
export const MAX_LOGGED_LINES_PER_MINUTE = 100;

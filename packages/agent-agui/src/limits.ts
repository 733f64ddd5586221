/** Of one response. The client bounds each event, at 10 MiB. */
export const MAX_RESPONSE_BYTES = 128 * 1024 * 1024;

/** Of an error's body. A longer one is left out whole, since a cut could split a secret. */
export const MAX_QUOTED_BYTES = 2000;

/** How often one turn may be interrupted and resumed. */
export const MAX_RESUMES = 100;

/** As JSON. Together these stay under what the host keeps of an agent's state. */
export const MAX_MESSAGES_CHARS = 400_000;
export const MAX_STATE_CHARS = 500_000;

/** Kinds of skipped event that are logged for one turn. */
export const MAX_WARNINGS = 10;

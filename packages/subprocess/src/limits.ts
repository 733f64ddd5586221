export const MIB = 1024 * 1024;

/** Room for a file of about 12 MB, as base64. */
export const MAX_LINE_BYTES = 16 * MIB;

/** Per run, stderr and the lines of stdout that are not events, together. */
export const MAX_SKIPPED_LINES = 100_000;
export const MAX_SKIPPED_BYTES = 32 * MIB;

export class LimitError extends Error {
  readonly kind = "limit";
}

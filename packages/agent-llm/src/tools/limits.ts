/** OpenAI's limit, which is the strictest among the providers. */
export const MAX_TOOL_NAME_CHARS = 64;

/** How much of one file is read or searched. */
export const MAX_FILE_MIB = 8;
export const MAX_FILE_BYTES = MAX_FILE_MIB * 1024 * 1024;

/** One result: about 10,000 tokens. */
export const MAX_OUTPUT_CHARS = 40_000;
export const MAX_READ_LINES = 2000;
export const MAX_LISTED_FILES = 500;
export const MAX_MATCHES = 200;
export const MAX_MATCH_CHARS = 300;

export const MAX_PATTERN_CHARS = 1000;
export const MAX_WALKED_FILES = 50_000;
/** For one pattern on one file. An honest pattern takes milliseconds. */
export const MATCH_TIMEOUT_MS = 2000;
export const SEARCH_TIMEOUT_MS = 30_000;

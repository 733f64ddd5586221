import type { Rate } from "../meters.ts";

// From Discord's reference. Text is measured in code points, markdown included.
export const MAX_CONTENT = 2000;
export const MAX_EMBEDS = 10;
export const MAX_EMBED_TITLE = 256;
export const MAX_EMBED_DESCRIPTION = 4096;
export const MAX_EMBED_FIELDS = 25;
export const MAX_FIELD_NAME = 256;
export const MAX_FIELD_VALUE = 1024;
export const MAX_EMBED_FOOTER = 2048;
export const MAX_EMBED_AUTHOR = 256;
export const MAX_EMBED_TOTAL = 6000;
export const MAX_ROWS = 5;
export const MAX_ROW_BUTTONS = 5;
export const MAX_BUTTON_LABEL = 80;
export const MAX_CUSTOM_ID = 100;
export const MAX_NONCE = 25;
export const MAX_ALLOWED_IDS = 100;
export const MAX_THREAD_NAME = 100;
export const MAX_COMMANDS = 100;
export const MAX_COMMAND_DESCRIPTION = 100;
export const MAX_COMMAND_OPTIONS = 25;
export const MAX_PAGE = 100;
export const MAX_FILES = 10;
export const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const MAX_REQUEST_BYTES = 25 * 1024 * 1024;
export const MAX_FRAME_BYTES = 4096;
export const FRAME_RATE: Rate = { calls: 120, perMs: 60_000 };
export const IDENTIFY_RATE: Rate = { calls: 1000, perMs: 24 * 3_600_000 };
export const TYPING_LIFE_MS = 10_000;
export const PRESS_DEADLINE_MS = 3000;
export const INTERACTION_LIFE_MS = 15 * 60_000;

// Observed by users; Discord does not publish these.
export const MAX_EMBED_BYTES = 10_000;
export const OLD_MESSAGE_MS = 3_600_000;
export const HEARTBEAT_MS = 41_250;
export const FILE_LINK_LIFE_MS = 24 * 3_600_000;

// Assumed: Discord says "a few minutes".
export const NONCE_LIFE_MS = 2 * 60_000;

/** So many calls in a window that opens with the first of them. */
export type Quota = Omit<Rate, "burst">;

/** Rate limits for each bot. All but `global` are per channel, and a thread is a channel. */
export interface DiscordLimits {
  readonly send?: Quota | undefined;
  readonly edit?: Quota | undefined;
  readonly delete?: Quota | undefined;
  readonly typing?: Quota | undefined;
  /** Adding a reaction, and removing one. */
  readonly reaction?: Quota | undefined;
  /** Opening threads, and changing one. */
  readonly thread?: Quota | undefined;
  /** Renaming a thread, on top of `thread`. No header warns of it. */
  readonly rename?: Quota | undefined;
  /** Editing messages over an hour old, on top of `edit`. No header warns of it. */
  readonly oldEdit?: Quota | undefined;
  /** Every call that carries the bot's token. */
  readonly global?: Quota | undefined;
}

/** Discord publishes only `global`; the others are what users report. */
const published: DiscordLimits = {
  send: { calls: 5, perMs: 5000 },
  edit: { calls: 5, perMs: 5000 },
  delete: { calls: 5, perMs: 5000 },
  typing: { calls: 5, perMs: 5000 },
  reaction: { calls: 1, perMs: 250 },
  thread: { calls: 10, perMs: 10_000 },
  rename: { calls: 2, perMs: 600_000 },
  oldEdit: { calls: 3, perMs: 6000 },
  global: { calls: 50, perMs: 1000 },
};

export type LimitsChoice = "published" | "none" | DiscordLimits;

export function resolveLimits(choice: LimitsChoice = "published"): DiscordLimits {
  if (choice === "none") return {};
  return choice === "published" ? published : { ...published, ...choice };
}

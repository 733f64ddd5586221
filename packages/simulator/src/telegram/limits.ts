import type { Rate } from "../meters.ts";

// From the Bot API reference and the source of Telegram's server.
export const MAX_TEXT_CODE_POINTS = 4096;
export const MAX_CAPTION_CODE_POINTS = 1024;
export const MAX_RICH_CODE_POINTS = 32_768;
export const MAX_RICH_BLOCKS = 500;
export const MAX_RICH_DEPTH = 16;
export const MAX_TABLE_COLUMNS = 20;
export const MAX_RAW_TEXT_BYTES = 32_768;
export const MAX_NOTE_CODE_POINTS = 200;
export const MAX_BUTTON_DATA_BYTES = 64;
export const MAX_COMMANDS = 100;
export const MAX_COMMAND_DESCRIPTION_CODE_POINTS = 256;
export const MAX_UPLOAD_BYTES = 50 * 1024 * 1024;
export const MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024;
export const MAX_POLL_SECONDS = 50;
export const MAX_POLL_UPDATES = 100;
export const TYPING_LIFE_MS = 5000;
export const DRAFT_LIFE_MS = 30_000;
export const UPDATE_LIFE_MS = 24 * 3_600_000;
export const PRESS_UPDATE_LIFE_MS = 150_000;
export const DELETE_DEADLINE_MS = 48 * 3_600_000;
export const FILE_LINK_LIFE_MS = 3_600_000;
export const REACTIONS = (
  "👍 👎 ❤ 🔥 🥰 👏 😁 🤔 🤯 😱 🤬 😢 🎉 🤩 🤮 💩 🙏 👌 🕊 🤡 🥱 🥴 😍 🐳 ❤‍🔥 🌚 🌭 💯 🤣 ⚡ 🍌 🏆 💔 🤨 😐 🍓 🍾 " +
  "💋 🖕 😈 😴 😭 🤓 👻 👨‍💻 👀 🎃 🙈 😇 😨 🤝 ✍ 🤗 🫡 🎅 🎄 ☃ 💅 🤪 🗿 🆒 💘 🙉 🦄 😘 💊 🙊 😎 👾 🤷‍♂ 🤷 🤷‍♀ 😡"
).split(" ");

// Observed by users; Telegram does not publish these.
export const MAX_ENTITIES = 100;
export const MAX_ENTITY_DATA_BYTES = 9500;
export const MAX_ROW_BUTTONS = 8;
export const MAX_BUTTONS = 100;
export const PRESS_DEADLINE_MS = 15_000;

// Assumed: the limits exist, but no figure is known.
export const MAX_KEYBOARD_BYTES = 10_000;
export const STOPPED_DRAFT_LIFE_MS = 3000;

/** Flood control, counted for each bot. A write is a send, an edit or a delete. */
export interface TelegramLimits {
  /** Writes to one chat, all its topics together. */
  readonly chat: readonly Rate[];
  /** Writes to one group, on top of `chat`. */
  readonly group: readonly Rate[];
  /** Writes to all chats. */
  readonly bot: readonly Rate[];
  /** Drafts and typing in one chat. */
  readonly indicators: readonly Rate[];
  /** Whether drafts also count against `bot`. */
  readonly draftsCountForBot: boolean;
}

/** The rates are Telegram's; the bursts are assumed. */
const published: TelegramLimits = {
  chat: [{ calls: 1, perMs: 1000, burst: 3 }],
  group: [{ calls: 20, perMs: 60_000, burst: 20 }],
  bot: [{ calls: 30, perMs: 1000, burst: 30 }],
  indicators: [
    { calls: 20, perMs: 5000 },
    { calls: 40, perMs: 30_000 },
  ],
  draftsCountForBot: false,
};

const PRESETS = {
  published,
  harsh: { ...published, group: [{ calls: 20, perMs: 60_000 }], draftsCountForBot: true },
  none: { chat: [], group: [], bot: [], indicators: [], draftsCountForBot: false },
} satisfies Record<string, TelegramLimits>;

export type LimitsChoice = keyof typeof PRESETS | Partial<TelegramLimits>;

export function resolveLimits(choice: LimitsChoice = "published"): TelegramLimits {
  return typeof choice === "string" ? PRESETS[choice] : { ...published, ...choice };
}

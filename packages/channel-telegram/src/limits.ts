import type { Address, Capabilities, Operation, RateLimit } from "@underway/delivery/channel";

/** From the Bot API reference. Telegram counts code points, so UTF-16 units are on the safe side. */
export const MAX_TEXT_UNITS = 4096;
export const MAX_NOTE_UNITS = 200;
const MAX_DOWNLOAD_BYTES = 20 * 2 ** 20;
/** Observed: formatting is dropped after 100 entities, and the server may split some of ours. */
export const MAX_ENTITIES = 90;
/** Observed: about 9,500 bytes of URLs in one message are refused. */
export const MAX_ENTITY_DATA_BYTES = 9000;
/** From the Bot API reference, for a rich message. */
export const MAX_RICH_UNITS = 32_768;
export const MAX_RICH_BLOCKS = 500;
export const MAX_TABLE_COLUMNS = 20;
/** Of its 16 levels a quote takes one and a list two, which leaves six for a table and its styles. */
export const MAX_RICH_QUOTE = 2;
export const MAX_RICH_INDENT = 4;
/** More than this in a row have no room for their labels on a phone. */
export const MAX_ROW_CHARS = 32;
export const MAX_ROW_BUTTONS = 4;
/** From the Bot API reference. */
export const MAX_COMMANDS = 100;
export const MAX_COMMAND_DESCRIPTION_UNITS = 256;
/**
 * The shortest part that a long paste is split into, less some trimmed space. Telegram Desktop cuts
 * at the best break in the second half of a message (`TextUtilities::CutPart` in its source).
 */
export const MIN_SPLIT_UNITS = 2000;

const BOT_LIMIT = { key: "bot", count: 30, perMs: 1000, burst: 30 };

/** A local Bot API server hands over files of any size. */
export function capabilities({ isGroup, extra }: Address, hasLocalFiles: boolean): Capabilities {
  return {
    buttons: true,
    ...(!extra?.channelDirect && { typingMs: 5000 }),
    ...(!hasLocalFiles && { downloadBytes: MAX_DOWNLOAD_BYTES }),
    ...(!isGroup && { draftMs: 30_000 }),
  };
}

/** Only people have positive ids. */
export function isDirect(chat: string): boolean {
  return Number(chat) > 0;
}

/**
 * The rates are those that Telegram publishes, and the bursts are assumed. Where the wording allows
 * two readings this takes the harsher: 20 in any minute, with everything counted for the bot.
 */
export function limits({ chat, isGroup }: Address, operation: Operation): RateLimit[] {
  if (operation === "typing" || operation === "draft") {
    return [
      { key: `indicators:${chat}`, count: 20, perMs: 5000 },
      { key: `indicators-long:${chat}`, count: 40, perMs: 30_000 },
      BOT_LIMIT,
    ];
  }
  const perChat = { key: `chat:${chat}`, count: 1, perMs: 1000, burst: 3 };
  return isGroup
    ? [perChat, { key: `group:${chat}`, count: 20, perMs: 60_000 }, BOT_LIMIT]
    : [perChat, BOT_LIMIT];
}

/** Assumed, since Telegram publishes no rate: as many as a group's writes, and counted apart. */
export function reactionLimits({ chat }: Address): RateLimit[] {
  return [{ key: `reactions:${chat}`, count: 20, perMs: 60_000 }, BOT_LIMIT];
}

import type { Address, Capabilities, Operation, RateLimit } from "@underway/delivery/channel";

/** From the API reference. Discord counts code points, so UTF-16 units are on the safe side. */
export const MAX_CONTENT_UNITS = 2000;
export const MAX_EMBED_UNITS = 4096;
export const MAX_LABEL_UNITS = 80;
export const MAX_TITLE_UNITS = 100;
export const MAX_DESCRIPTION_UNITS = 100;
export const HISTORY_PAGE = 100;
export const MAX_ROW_BUTTONS = 5;
export const MAX_ROWS = 5;
/** Observed: an embed of about 10 kB is refused, however few characters it has. */
export const MAX_EMBED_BYTES = 9000;

/** Published, for all of one bot's requests. */
export const GLOBAL_LIMIT: RateLimit = { key: "bot", count: 50, perMs: 1000 };
/** Observed, and only a first guess: each response says what its route really allows. */
const ROUTE_RATE = { count: 5, perMs: 5000 };
/** Observed, and corrected by the headers too. */
export const REACTION_RATE = { count: 1, perMs: 250 };
/** Observed. No header tells of this one. */
const RENAME_RATE = { count: 2, perMs: 600_000 };

const CAPABILITIES: Capabilities = {
  buttons: true,
  idempotentSend: true,
  separateThreads: true,
  typingMs: 10_000,
};

export function capabilities(): Capabilities {
  return CAPABILITIES;
}

/** To Discord a thread is a channel, with an id and allowances of its own. */
export function channelOf({ chat, thread }: Address): string {
  return thread ?? chat;
}

/** Names the allowance that Discord keeps for one route in one channel. */
export function routeKey(address: Address, operation: Operation): string {
  const channel = operation === "openThread" ? address.chat : channelOf(address);
  return `${operation === "upload" ? "send" : operation}:${channel}`;
}

export function limits(address: Address, operation: Operation): RateLimit[] {
  const route = { key: routeKey(address, operation), ...ROUTE_RATE };
  if (operation !== "setTitle") return [route, GLOBAL_LIMIT];
  return [route, { key: `renames:${channelOf(address)}`, ...RENAME_RATE }, GLOBAL_LIMIT];
}

import type { HistoryPage, HistoryRange } from "@underway/delivery/channel";
import { type APIMessage, type Client, DiscordAPIError, type RouteLike, Routes } from "discord.js";
import { HiddenContentError } from "./errors.ts";
import { useOf } from "./fields.ts";
import { HISTORY_PAGE } from "./limits.ts";
import { isHidden, read } from "./read.ts";

/** The bot, as far as it is known yet. */
export interface Identity {
  readonly botId: string | undefined;
  /** It knows the names of roles and channels, once it has logged in. */
  readonly client: Client | undefined;
}

type Get = (route: RouteLike, query?: URLSearchParams) => Promise<unknown>;

/** One page of a thread, going back from its newest messages. */
export async function readHistory(
  get: Get,
  { chat, thread }: { readonly chat: string; readonly thread: string },
  { after = "0", before, cursor }: HistoryRange,
  { botId, client }: Identity,
): Promise<HistoryPage> {
  // The first page takes in the question, so that it is empty only if something is amiss.
  const end = cursor ?? String(BigInt(before) + 1n);
  const query = new URLSearchParams({ before: end, limit: String(HISTORY_PAGE) });
  const page = ((await get(Routes.channelMessages(thread), query)) as APIMessage[]).toReversed();
  // Without Read Message History a list is empty, but a single message is refused.
  if (page.length === 0 && cursor === undefined) await find(get, thread, before);

  const isWanted = (id: string): boolean =>
    BigInt(id) > BigInt(after) && BigInt(id) < BigInt(before);
  const oldest = page[0]?.id ?? thread;
  const hasMore = page.length === HISTORY_PAGE && oldest !== thread && isWanted(oldest);
  // A thread has the id of the message that it hangs from. Only in a forum is that inside it.
  const needsStart = !hasMore && isWanted(thread) && page[0]?.id !== thread;
  const start = needsStart ? await find(get, chat, thread) : [];

  const wanted = [...start, ...page].filter(
    (it) => isWanted(it.id) && useOf(it.type) !== "service",
  );
  if (wanted.some(isHidden)) throw new HiddenContentError("Discord hides what others wrote");
  return {
    messages: wanted.map((it) => ({ ...read(it, client), isOwn: it.author.id === botId })),
    ...(hasMore && { next: { cursor: oldest, holds: "older" } }),
  };
}

/** A message, or none if it is deleted or the channel holds no messages. A refusal is thrown. */
async function find(get: Get, channel: string, id: string): Promise<APIMessage[]> {
  try {
    return [(await get(Routes.channelMessage(channel, id))) as APIMessage];
  } catch (error) {
    if (error instanceof DiscordAPIError && [400, 404].includes(error.status)) return [];
    throw error;
  }
}

import type { Call, HistoryPage, HistoryRange, ThreadMessage } from "@underway/delivery/channel";
import type { ClientFor } from "./client.ts";
import { withLimitKey } from "./errors.ts";
import { describeFiles } from "./files.ts";
import { HISTORY_PAGE_SIZE } from "./limits.ts";
import { isWritten, messageSchema, read } from "./read.ts";

/** One page of a thread. Slack gives the oldest messages first. */
export async function readHistory(
  clientFor: ClientFor,
  botUser: string | undefined,
  { after, before, cursor }: HistoryRange,
  { address: { chat, thread = "" }, signal }: Call,
): Promise<HistoryPage> {
  const range = { channel: chat, ts: thread, oldest: after, latest: before, cursor };
  const { messages = [], response_metadata } = await withLimitKey(
    "readThread",
    clientFor(signal).conversations.replies({ ...range, limit: HISTORY_PAGE_SIZE }),
  );
  // Slack sends the thread's first message whatever the range.
  const wantsFirst = after === undefined && cursor === undefined && before !== thread;
  const page = messages
    .flatMap((it) => messageSchema.safeParse(it).data ?? [])
    .filter((it) => isWritten(it) && (wantsFirst || it.ts !== thread))
    .map((it): ThreadMessage => {
      const isOwn = botUser !== undefined && it.user === botUser;
      return { ...read(it, botUser), ...(isOwn && { isOwn }) };
    });
  const next = response_metadata?.next_cursor;
  return {
    messages: await describeFiles(page, clientFor),
    ...(next && { next: { cursor: next, holds: "newer" } }),
  };
}

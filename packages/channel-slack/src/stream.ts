import type { AnyChunk } from "@slack/web-api";
import { shorten } from "@underway/core/internal";
import type { Stream, StreamDelta } from "@underway/delivery/channel";
import type { ClientFor } from "./client.ts";
import { withLimitKey } from "./errors.ts";
import { MAX_TASK_UNITS } from "./limits.ts";
import { SESSION_STATUS } from "./sessions.ts";
import { inert, streamText } from "./stream-text.ts";

const TASK_STATUS = { running: "in_progress", done: "complete", failed: "error" } as const;

/** Slack's native stream, with a task card for each tool call. */
export function createStream(clientFor: ClientFor, channelOf: (chat: string) => string): Stream {
  return {
    text: streamText,
    async start(delta, { address: { chat, thread = "", extra }, signal }) {
      const started = clientFor(signal).chat.startStream({
        channel: channelOf(chat),
        thread_ts: thread,
        recipient_user_id: extra?.user,
        recipient_team_id: extra?.team,
        chunks: chunksOf(delta),
      });
      return idOf(await withLimitKey("startStream", started));
    },
    async append(ts, delta, { address, signal }) {
      const fields = { channel: channelOf(address.chat), ts, chunks: chunksOf(delta) };
      await withLimitKey("appendStream", clientFor(signal).chat.appendStream(fields));
    },
    async stop(ts, delta, activity, { address, signal }) {
      const chunks = chunksOf(delta);
      const stopped = clientFor(signal).chat.stopStream({
        channel: channelOf(address.chat),
        ts,
        chunks: chunks.length > 0 ? chunks : undefined,
        session_status: SESSION_STATUS[activity],
      });
      await withLimitKey("stopStream", stopped);
    },
  };
}

export function idOf({ ts }: { readonly ts?: string }): string {
  if (ts === undefined) throw new Error("Slack took a message without saying its ts");
  return ts;
}

/** Text goes in a chunk too, because a stream cannot switch between chunks and bare text. */
function chunksOf({ text, tasks }: StreamDelta): AnyChunk[] {
  const cards = tasks.map(({ id, title, status }): AnyChunk => ({
    type: "task_update",
    id: id.slice(-MAX_TASK_UNITS),
    title: shorten(inert(title), MAX_TASK_UNITS),
    status: TASK_STATUS[status],
  }));
  return text === "" ? cards : [{ type: "markdown_text", text }, ...cards];
}

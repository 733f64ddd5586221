import { randomUUID } from "node:crypto";
import type { KnownBlock } from "@slack/web-api";
import { shorten } from "@underway/core/internal";
import type { Call, Transport } from "@underway/delivery/channel";
import type { ClientFor } from "./client.ts";
import { classify, withLimitKey } from "./errors.ts";
import { readHistory } from "./history.ts";
import { capabilities, limits, MAX_TEXT_BYTES, MAX_TEXT_OBJECT_UNITS } from "./limits.ts";
import { escape } from "./mrkdwn.ts";
import type { Names } from "./names.ts";
import { createReactions } from "./reactions.ts";
import { fits, type Payload, render, withNewIds } from "./render.ts";
import { createSessions } from "./sessions.ts";
import { createStream, idOf } from "./stream.ts";

/** An edit that does not repeat this has its text searched for names to link. */
const AS_WRITTEN = { parse: "none", mrkdwn: false } as const;
const NO_PREVIEW = { unfurl_links: false, unfurl_media: false } as const;

export interface TransportParts {
  readonly download: Transport["download"];
  readonly names: Names;
  /** The bot's user id. An app of one's own learns it only with its first message. */
  readonly botUser: () => string | undefined;
}

export function createTransport(
  clientFor: ClientFor,
  { download, names, botUser }: TransportParts,
): Transport<Payload> {
  /** A post may name a user or a channel's name, but every later call needs the channel's id. */
  const channelIds = new Map<string, string>();
  const channelOf = (chat: string): string => channelIds.get(chat) ?? chat;

  async function update(
    ts: string,
    { text, blocks }: Payload,
    { address, signal }: Call,
  ): Promise<void> {
    const content = { text, blocks: withNewIds(blocks, randomUUID()), ...AS_WRITTEN };
    const fields = { channel: channelOf(address.chat), ts, ...content };
    await withLimitKey("edit", clientFor(signal).chat.update(fields));
  }

  return {
    render,
    fits,
    capabilities,
    limits,
    classify,
    edit: update,
    download,
    readHistory: (range, call) => readHistory(clientFor, botUser(), range, call),
    addNames: (request, signal) => names.addTo(request, signal),
    reactions: createReactions(clientFor),
    ...createSessions(clientFor, channelOf),
    stream: createStream(clientFor, channelOf),

    async send({ text, blocks }, { address: { chat, thread }, signal }) {
      const content = { text, ...(blocks.length > 0 && { blocks }), ...AS_WRITTEN, ...NO_PREVIEW };
      const fields = { channel: channelOf(chat), thread_ts: thread, ...content };
      const sent = await withLimitKey("send", clientFor(signal).chat.postMessage(fields));
      if (sent.channel !== undefined && sent.channel !== chat) channelIds.set(chat, sent.channel);
      return idOf(sent);
    },
    async upload({ bytes, name }, { address: { chat, thread }, signal }) {
      const file = { channel_id: channelOf(chat), file: Buffer.from(bytes), filename: name };
      const fields = thread === undefined ? file : { ...file, thread_ts: thread };
      const { files } = await withLimitKey("upload", clientFor(signal).filesUploadV2(fields));
      // Slack posts the file's message after it has answered, so only the file has an id yet.
      return files[0]?.files?.[0]?.id ?? name;
    },
    async remove(id, { address, signal }) {
      const { chat, files } = clientFor(signal);
      // An upload is known by its file's id, and a message by a timestamp.
      if (id.startsWith("F")) await withLimitKey("remove", files.delete({ file: id }));
      else await withLimitKey("remove", chat.delete({ channel: channelOf(address.chat), ts: id }));
    },
    /** Slack can only replace a message whole, so it is read first. */
    async removeButtons(ts, call) {
      const { chat, thread = ts } = call.address;
      const range = {
        channel: channelOf(chat),
        ts: thread,
        oldest: ts,
        latest: ts,
        inclusive: true,
      };
      const { messages } = await clientFor(call.signal).conversations.replies(range);
      const message = messages?.find((it) => it.ts === ts);
      if (!message?.blocks) return;
      const blocks = (message.blocks as KnownBlock[]).filter(({ type }) => type !== "actions");
      // Slack gives the text back with its addresses marked up, which makes it longer.
      await update(ts, { text: shorten(message.text ?? "", MAX_TEXT_BYTES), blocks }, call);
    },
    /** The press itself was acknowledged as it arrived. */
    async acknowledge({ user, address }, note, { signal }) {
      if (note === undefined) return;
      await clientFor(signal).chat.postEphemeral({
        channel: address.chat,
        thread_ts: address.thread,
        user: user.id,
        text: escape(shorten(note, MAX_TEXT_OBJECT_UNITS)),
        ...AS_WRITTEN,
      });
    },
  };
}

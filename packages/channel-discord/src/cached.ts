import type { Message, MessageSnapshot, Poll, User } from "discord.js";
import type { ContentField } from "./fields.ts";
import type { Body, Readable } from "./read.ts";

/** A message of discord.js, which keeps no copy of what the API sent, in the API's shape again. */
export function toReadable(message: Message): Readable {
  const { id, channelId, flags, author, poll, activity, sharedClientTheme } = message;
  const content = {
    ...bodyOf(message),
    poll: poll ? pollOf(poll) : undefined,
    message_snapshots: message.messageSnapshots.map((it) => ({ message: bodyOf(it) })),
    activity: activity ?? undefined,
    shared_client_theme: sharedClientTheme ?? undefined,
  } satisfies Record<ContentField, unknown>;
  return {
    ...content,
    id,
    channel_id: channelId,
    flags: flags.bitfield,
    // The cache holds a forward's original without an author.
    author: author ? personOf(author) : undefined,
  };
}

type SnapshotField = "content" | "mentions" | "attachments" | "embeds" | "components";

function bodyOf(
  message: Message | MessageSnapshot,
): Required<Pick<Body, SnapshotField | "sticker_items">> {
  return {
    content: message.content ?? "",
    mentions: message.mentions.users.map(personOf),
    attachments: message.attachments.map(({ name, title, contentType, size, url, waveform }) => ({
      filename: name,
      title: title ?? undefined,
      content_type: contentType ?? undefined,
      size,
      url,
      waveform: waveform ?? undefined,
    })),
    embeds: message.embeds.map((it) => it.toJSON()),
    components: message.components.map((it) => it.toJSON()) as Required<Body>["components"],
    sticker_items: [...message.stickers.values()],
  };
}

function personOf({ id, username, globalName, bot }: User): NonNullable<Readable["author"]> {
  return { id, username, global_name: globalName, bot };
}

function pollOf({ question, answers, resultsFinalized }: Poll): Body["poll"] {
  return {
    question: { text: question.text ?? undefined },
    answers: answers.map(({ id, text, emoji }) => ({
      answer_id: id,
      poll_media: { text: text ?? undefined, emoji: { id: null, name: emoji?.name ?? null } },
    })),
    results: {
      is_finalized: resultsFinalized,
      answer_counts: answers.map(({ id, voteCount }) => ({
        id,
        count: voteCount,
        me_voted: false,
      })),
    },
  };
}

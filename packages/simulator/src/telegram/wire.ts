import type { WireUser } from "./bot.ts";
import type { Post, StoredFile } from "./post.ts";
import type { Room } from "./room.ts";

/** Telegram's dates are whole seconds. */
export function wireDate(ms: number): number {
  // A date of 0 marks a message as inaccessible, and a virtual clock may well start there.
  return Math.max(1, Math.floor(ms / 1000));
}

export function wireChat({ id, type, hasTopics, owner, isChannelDirect }: Room): object {
  if (isChannelDirect) return { id, type, title: "News", is_direct_messages: true };
  if (type === "private") return { id, type, first_name: owner.first_name };
  return { id, type, title: "Group", ...(hasTopics && { is_forum: true }) };
}

export function wireFile({ id, data }: StoredFile): object {
  return { file_id: id, file_unique_id: `unique-${id}`, file_size: data.length };
}

/** The `Message` that a bot receives. */
export function wireMessage(room: Room, post: Post): object {
  const { replyTo, topicId } = post;
  const replied = replyTo
    ? alone(room, replyTo)
    : !room.isChannelDirect && topicId && topicOpening(room, topicId, post);
  return { ...alone(room, post), ...(replied && { reply_to_message: replied }) };
}

function alone(room: Room, post: Post): object {
  return {
    message_id: post.id,
    from: post.from,
    chat: wireChat(room),
    date: wireDate(post.sentAt),
    ...(post.editedAt !== undefined && { edit_date: wireDate(post.editedAt) }),
    ...thread(room, post),
    ...body(post),
    ...(post.keyboard?.length && { reply_markup: { inline_keyboard: post.keyboard } }),
    ...post.extra,
  };
}

/** Outside topics, a reply in a supergroup carries the id of the first message in its chain. */
function thread(room: Room, post: Post): object {
  if (room.isChannelDirect)
    return { direct_messages_topic: { topic_id: post.topicId, user: room.owner } };
  if (post.topicId !== undefined)
    return { message_thread_id: post.topicId, is_topic_message: true };
  let root = post;
  while (root.replyTo) root = root.replyTo;
  return room.type === "supergroup" && root !== post ? { message_thread_id: root.id } : {};
}

function body({ text, entities, file, from, rich, blocks, sample }: Post): object {
  if (rich || blocks) return { rich_message: { blocks: blocks ?? [{ type: "paragraph", text }] } };
  const listed = entities.length > 0 ? entities : undefined;
  const content = file ? attachment(file, from) : sample;
  if (!content) return text ? { text, entities: listed } : {};
  return { ...content, ...(text && { caption: text, caption_entities: listed }) };
}

/** A person's JPEG is a photo, and their Ogg a voice note. Sizes and durations are not read. */
function attachment(file: StoredFile, from: WireUser): object {
  const { name, mimeType } = file;
  const typed = { ...wireFile(file), mime_type: mimeType };
  const document = { ...typed, file_name: name };
  if (from.is_bot) return { document };
  if (mimeType === "image/jpeg") return { photo: [{ ...wireFile(file), width: 1, height: 1 }] };
  if (mimeType === "audio/ogg") return { voice: { ...typed, duration: 1 } };
  return mimeType.startsWith("audio/") ? { audio: { ...document, duration: 1 } } : { document };
}

/** A topic's message that replies to nothing arrives as a reply to the topic's creation. */
function topicOpening(room: Room, topicId: number, { sentAt }: Post): object {
  const extra = { forum_topic_created: { name: `Topic ${topicId}`, icon_color: 0x6fb9f0 } };
  const opening = { id: topicId, topicId, from: room.owner, sentAt, edits: 0, extra };
  return alone(room, { ...opening, text: "", entities: [] });
}

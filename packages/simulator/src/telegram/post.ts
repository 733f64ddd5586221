import type { ChatFile, ChatMessage, Table } from "../chat.ts";
import type { WireUser } from "./bot.ts";
import { pingsOf, spansOf } from "./entities.ts";
import type { Formatted } from "./entities.ts";
import { buttonsOf } from "./keyboard.ts";
import type { Keyboard } from "./keyboard.ts";

export interface StoredFile extends ChatFile {
  readonly id: string;
}

/** What its author puts into a message. */
export interface Content extends Formatted {
  readonly from: WireUser;
  readonly topicId?: number;
  readonly replyTo?: Post;
  readonly keyboard?: Keyboard;
  readonly file?: StoredFile;
  readonly silent?: boolean;
  readonly linkPreview?: boolean;
  /** Whether it goes over the wire as a `rich_message`. */
  readonly rich?: boolean;
  /** The blocks of a rich message that was sent as blocks. */
  readonly blocks?: readonly object[];
  readonly tables?: readonly Table[];
  /** The wire fields of content other than text and `file`. */
  readonly sample?: object;
  /** Fields that only the wire form has, such as `sender_chat`. */
  readonly extra?: object;
}

/** A message as the server stores it. */
export interface Post extends Content {
  readonly id: number;
  readonly sentAt: number;
  readonly edits: number;
  readonly editedAt?: number;
}

/** Whether the text holds a web link for Telegram to preview. */
export function hasWebLink({ entities }: Formatted): boolean {
  return entities.some(({ type, url }) => type === "url" || /^http/i.test(url ?? ""));
}

/** The message as a reader sees it. */
export function toChatMessage(post: Post): ChatMessage {
  const { from, file, topicId, replyTo } = post;
  return {
    id: String(post.id),
    author: { id: String(from.id), name: from.first_name, bot: from.is_bot && !isAnonymous(post) },
    text: post.text,
    spans: spansOf(post),
    ...(post.tables && { tables: post.tables }),
    cards: [],
    buttons: buttonsOf(post.keyboard ?? []),
    files: file ? [{ name: file.name, mimeType: file.mimeType, data: file.data }] : [],
    ...(topicId !== undefined && { threadId: String(topicId) }),
    ...(replyTo && { replyTo: String(replyTo.id) }),
    silent: post.silent ?? false,
    pings: pingsOf(post),
    linkPreview: post.linkPreview ?? false,
    edits: post.edits,
    sentAt: post.sentAt,
  };
}

function isAnonymous({ extra }: Post): boolean {
  return extra !== undefined && "sender_chat" in extra;
}

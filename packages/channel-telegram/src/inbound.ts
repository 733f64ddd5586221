import type { User } from "@underway/core";
import {
  type Address,
  BUTTON_PREFIX,
  type InboundMessage,
  type InboundPress,
  type InboundStop,
} from "@underway/delivery/channel";
import type { Context } from "grammy";
import type { MaybeInaccessibleMessage, Message, UserFromGetMe } from "grammy/types";
import { isService } from "./fields.ts";
import { MAX_TEXT_UNITS, MIN_SPLIT_UNITS } from "./limits.ts";
import { findMention, type Mention } from "./mentions.ts";
import { chatAsUser, readMessage, readRepliedTo, repliedTo, senderOf, userOf } from "./read.ts";

export type Update = Pick<Context, "update" | "me">;

/** Telegram remembers the last list, so button presses must be asked for by name. */
export const UPDATES = [
  "message",
  "edited_message",
  "callback_query",
  "stopped_message_generation",
] as const;

/** What a person sent or edited, unless it is a command for another bot. */
export function toMessage({ update, me }: Update): InboundMessage | undefined {
  const message = update.message ?? update.edited_message;
  if (!message || isService(message) || message.is_automatic_forward) return undefined;
  const user = senderOf(message);
  if (!user || (message.from?.is_bot && !message.sender_chat)) return undefined;
  const { inbound, bot } = translate(message, user, me);
  if (bot === "other") return undefined;
  return update.edited_message ? { ...inbound, edited: true } : inbound;
}

/** Whatever a handler may want answered: a message of any kind, an edit, or a press of its own. */
export function toRequest({ msg, from, me, callbackQuery }: Context): InboundMessage | undefined {
  if (!msg) return undefined;
  if (callbackQuery) {
    const text = callbackQuery.data ?? msg.text ?? msg.caption ?? "";
    return { ...envelopeOf(msg, userOf(callbackQuery.from)), text, addressed: true };
  }
  const user = senderOf(msg) ?? (from ? userOf(from) : chatAsUser(msg.chat));
  return translate(msg, user, me).inbound;
}

/** A press of a draft's Stop. It names nobody, but in a direct chat the chat's id is the person's. */
export function toStop({
  update: { stopped_message_generation: stopped },
}: Update): InboundStop | undefined {
  if (!stopped) return undefined;
  const chat = String(stopped.chat.id);
  const address = { chat, thread: stopped.message_thread_id?.toString(), isGroup: false };
  return { type: "stop", address, user: { id: chat }, draftId: Number(stopped.draft_id) };
}

/** A press, if the button is one of ours. */
export function toPress({ update: { callback_query: query } }: Update): InboundPress | undefined {
  if (!query?.message || !query.data?.startsWith(BUTTON_PREFIX)) return undefined;
  return {
    type: "press",
    id: query.id,
    address: addressOf(query.message),
    user: userOf(query.from),
    messageId: String(query.message.message_id),
    data: query.data,
  };
}

function translate(
  message: Message,
  user: User,
  me: UserFromGetMe,
): { inbound: InboundMessage; bot: Mention["bot"] } {
  const content = readMessage(message);
  const isForward = message.forward_origin !== undefined;
  // A forward's words are somebody else's, so no command or mention in them counts.
  const { bot, text }: Mention = isForward
    ? { bot: "none", text: "" }
    : findMention(message, content.text, me);
  const isDirect = message.chat.type === "private";
  const inbound = {
    ...envelopeOf(message, user),
    text: text.trim(),
    addressed: isDirect || bot === "this" || repliedTo(message)?.from?.id === me.id,
    replyTo: readRepliedTo(message),
    ...(isForward ? { forwarded: [content] } : content.files && { files: content.files }),
    ...(message.media_group_id !== undefined && { album: message.media_group_id }),
    ...(!isForward && splitOf(message)),
  };
  return { inbound, bot };
}

function envelopeOf(message: Message, user: User): Omit<InboundMessage, "text" | "addressed"> {
  const { message_id: number, ephemeral_message_id: ephemeral = 0, date } = message;
  const address = addressOf(message);
  // Every ephemeral message has the id 0, and cannot be quoted. Its other id is reused after a while.
  if (number === 0) {
    return { type: "message", id: `ephemeral:${user.id}:${ephemeral}:${date}`, address, user };
  }
  const id = String(number);
  return { type: "message", id, address: { ...address, replyTo: id }, user };
}

/** An ordinary reply carries a thread id too, which cannot be written to. */
function addressOf(message: MaybeInaccessibleMessage): Address {
  const { chat } = message;
  const place = { chat: String(chat.id), isGroup: chat.type !== "private" };
  if ("direct_messages_topic" in message && message.direct_messages_topic) {
    const thread = String(message.direct_messages_topic.topic_id);
    return { ...place, thread, extra: { channelDirect: "true" } };
  }
  const inTopic = "is_topic_message" in message && message.is_topic_message === true;
  return {
    ...place,
    thread: inTopic ? String(message.message_thread_id) : undefined,
    extra: chat.is_forum ? { forum: "true" } : undefined,
  };
}

/** Whether the sender's app may have split the text here, and how. */
function splitOf({
  text = "",
  entities = [],
}: Message): Pick<InboundMessage, "mayContinue" | "isCutAtLimit"> {
  if (text.length < MIN_SPLIT_UNITS) return {};
  // Code is read with its fence, which must end its line.
  const endsInCode = entities.some(
    (it) => it.type === "pre" && it.offset + it.length === text.length,
  );
  return { mayContinue: true, isCutAtLimit: text.length >= MAX_TEXT_UNITS && !endsInCode };
}

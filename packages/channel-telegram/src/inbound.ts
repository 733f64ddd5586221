import type { User } from "@underway/core";
import {
  type Address,
  BUTTON_PREFIX,
  type Inbound,
  type InboundMessage,
  type InboundPress,
  type InboundStop,
} from "@underway/delivery";
import type { Context } from "grammy";
import type {
  MaybeInaccessibleMessage,
  Message,
  MessageEntity,
  User as TelegramUser,
} from "grammy/types";
import { fileOf } from "./files.ts";

type Update = Pick<Context, "update" | "me">;

/** Telegram remembers the last list, so button presses must be asked for by name. */
export const UPDATES = ["message", "callback_query", "stopped_message_generation"] as const;

const COMMAND_OR_MENTION = /^\/\w+(?:@\w+)?(?![\p{L}\w/])|(?<![\p{L}\w/])@\w+/gu;

export function toInbound(update: Update): Inbound | undefined {
  return toMessage(update) ?? toPress(update) ?? toStop(update);
}

/** What a person wrote, unless it is a command for another bot. */
export function toMessage({ update: { message }, me }: Update): InboundMessage | undefined {
  const file = message && fileOf(message);
  const written = message?.text ?? message?.caption ?? (file && "");
  const user = message && authorOf(message);
  if (!message || written === undefined || !user || message.is_automatic_forward) return undefined;

  const handle = `@${me.username.toLowerCase()}`;
  const entities = message.entities ?? message.caption_entities ?? detectEntities(written);
  const textOf = ({ offset, length }: { offset: number; length: number }): string =>
    written.slice(offset, offset + length).toLowerCase();
  const command = entities.find(({ type, offset }) => type === "bot_command" && offset === 0);
  const mention = entities.find((entity) => entity.type === "mention" && textOf(entity) === handle);
  const named = command !== undefined && textOf(command).includes("@");
  if (named && !textOf(command).endsWith(handle)) return undefined;

  const handleAt = named ? command.length - handle.length : mention?.offset;
  const text =
    handleAt === undefined
      ? written
      : written.slice(0, handleAt) +
        written.slice(handleAt + handle.length).replace(named ? "" : /^[,:]? /, "");
  // Every message in a topic counts as a reply to the one that opened it.
  const repliedTo = message.reply_to_message?.forum_topic_created
    ? undefined
    : message.reply_to_message;
  const quoted = message.quote?.text ?? repliedTo?.text ?? repliedTo?.caption;
  const address = addressOf(message);
  return {
    type: "message",
    id: String(message.message_id),
    address: { ...address, replyTo: String(message.message_id) },
    user,
    text: text.trim(),
    addressed: !address.isGroup || Boolean(command ?? mention) || repliedTo?.from?.id === me.id,
    replyTo:
      quoted === undefined
        ? undefined
        : { text: quoted, user: repliedTo?.from && userOf(repliedTo.from) },
    ...(file && { files: [file], album: message.media_group_id }),
  };
}

/** Finds commands and mentions as Telegram does, for a proxy or a server that marks none. */
function detectEntities(text: string): MessageEntity[] {
  return Array.from(text.matchAll(COMMAND_OR_MENTION), ({ 0: found, index: offset }) => ({
    type: found.startsWith("/") ? "bot_command" : "mention",
    offset,
    length: found.length,
  }));
}

/** Whatever a handler may want answered: a message of any kind, an edit, or a press of its own. */
export function toRequest(context: Context): InboundMessage | undefined {
  const { msg, from } = context;
  const message = toMessage(context);
  if (message || !msg) return message;
  const id = String(msg.message_id);
  const user = from ? userOf(from) : { id: `chat:${msg.chat.id}` };
  const text = context.callbackQuery?.data ?? msg.text ?? msg.caption ?? "";
  return {
    type: "message",
    id,
    address: { ...addressOf(msg), replyTo: id },
    user,
    text,
    addressed: true,
  };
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

/** An ordinary reply carries a thread id too, which cannot be written to. */
function addressOf(message: MaybeInaccessibleMessage): Address {
  const { chat } = message;
  const inTopic = "is_topic_message" in message && message.is_topic_message === true;
  return {
    chat: String(chat.id),
    thread: inTopic ? String(message.message_thread_id) : undefined,
    isGroup: chat.type !== "private",
    extra: chat.is_forum ? { forum: "true" } : undefined,
  };
}

/** An anonymous admin comes with a placeholder as `from`, whose id must never admit anybody. */
function authorOf({ from, sender_chat: chat }: Message): User | undefined {
  if (chat) return { id: `chat:${chat.id}`, name: chat.title };
  return from && !from.is_bot ? userOf(from) : undefined;
}

function userOf({ id, first_name, last_name }: TelegramUser): User {
  return { id: String(id), name: [first_name, last_name].filter(Boolean).join(" ") };
}

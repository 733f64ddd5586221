import { shorten } from "@underway/core/internal";
import type { Address, Call, Reaction, SendCall, Transport } from "@underway/delivery/channel";
import { type Api, GrammyError, InputFile } from "grammy";
import type { Message, ReactionTypeEmoji } from "grammy/types";
import { classify } from "./errors.ts";
import { download } from "./files.ts";
import { capabilities, limits, MAX_NOTE_UNITS, reactionLimits } from "./limits.ts";
import { fitsRich, renderRich, type RichPayload } from "./render-rich.ts";
import { fits, type Payload, render } from "./render.ts";
import { asSignal, type Signal } from "./signal.ts";

const NO_PREVIEW = { link_preview_options: { is_disabled: true } } as const;
/** A forum's General topic is written to without an id, but typing shows there only with this one. */
const GENERAL_TOPIC = 1;
/** A bot can choose only from a fixed set, which has no tick and no cross. */
const EMOJI: Record<Reaction, ReactionTypeEmoji["emoji"]> = {
  seen: "👀",
  done: "👍",
  failed: "🤷",
};

export interface TransportOptions {
  readonly apiFilesDir?: string | undefined;
  readonly richMessages?: boolean | undefined;
}

export function createTransport(
  api: Api,
  { apiFilesDir, richMessages }: TransportOptions = {},
): Transport<Payload | RichPayload> {
  const { raw } = api;
  /** The new ids of groups that became supergroups. */
  const movedTo = new Map<string, number>();

  async function inChat<Result>(
    { address, signal }: Call,
    request: (chat_id: number | string, signal: Signal) => Promise<Result>,
  ): Promise<Result> {
    const { chat } = address;
    try {
      return await request(
        movedTo.get(chat) ?? (chat.startsWith("@") ? chat : Number(chat)),
        asSignal(signal),
      );
    } catch (error) {
      const moved = error instanceof GrammyError ? error.parameters.migrate_to_chat_id : undefined;
      if (moved !== undefined) movedTo.set(chat, moved);
      throw error;
    }
  }

  return {
    render: richMessages ? renderRich : render,
    fits: (payload) => ("rich_message" in payload ? fitsRich(payload) : fits(payload)),
    capabilities: (address) => capabilities(address, apiFilesDir !== undefined),
    limits,
    classify,

    async send(payload, call) {
      const fields = { ...payload, ...placement(call) };
      const sent = await inChat<Message>(call, (chat_id, signal) =>
        "rich_message" in fields
          ? raw.sendRichMessage({ chat_id, ...fields }, signal)
          : raw.sendMessage({ chat_id, ...fields, ...NO_PREVIEW }, signal),
      );
      return String(sent.message_id);
    },
    async upload({ bytes, name }, call) {
      const fields = { document: new InputFile(bytes, name), ...placement(call) };
      const sent = await inChat(call, (chat_id, signal) =>
        raw.sendDocument({ chat_id, ...fields }, signal),
      );
      return String(sent.message_id);
    },
    download: (file, { signal }) => download(api, file, signal, apiFilesDir),
    async edit(id, payload, call) {
      const fields = { ...payload, ...("text" in payload && NO_PREVIEW), message_id: Number(id) };
      await inChat(call, (chat_id, signal) => raw.editMessageText({ chat_id, ...fields }, signal));
    },
    async remove(id, call) {
      await inChat(call, (chat_id, signal) =>
        raw.deleteMessage({ chat_id, message_id: Number(id) }, signal),
      );
    },
    async removeButtons(id, call) {
      const fields = { message_id: Number(id), reply_markup: { inline_keyboard: [] } };
      await inChat(call, (chat_id, signal) =>
        raw.editMessageReplyMarkup({ chat_id, ...fields }, signal),
      );
    },
    reactions: {
      limits: reactionLimits,
      async add(id, reaction, call) {
        const message_id = Number(id);
        // An ephemeral message has no number to react to.
        if (Number.isNaN(message_id)) return;
        const fields = {
          message_id,
          reaction: [{ type: "emoji" as const, emoji: EMOJI[reaction] }],
        };
        await inChat(call, (chat_id, signal) =>
          raw.setMessageReaction({ chat_id, ...fields }, signal),
        );
      },
    },
    async typing(call) {
      const general = call.address.extra?.forum ? GENERAL_TOPIC : undefined;
      const fields = {
        action: "typing",
        message_thread_id: topicOf(call.address) ?? general,
      } as const;
      await inChat(call, (chat_id, signal) => raw.sendChatAction({ chat_id, ...fields }, signal));
    },
    async draft(draft_id, { reply_markup: _buttons, ...content }, call) {
      const fields = {
        draft_id,
        ...content,
        can_stop: true,
        message_thread_id: topicOf(call.address),
      };
      await inChat(call, (chat, signal) =>
        "rich_message" in fields
          ? raw.sendRichMessageDraft({ chat_id: Number(chat), ...fields }, signal)
          : raw.sendMessageDraft({ chat_id: Number(chat), ...fields }, signal),
      );
    },
    async acknowledge(press, note, { signal }) {
      const fields =
        note === undefined ? {} : { text: shorten(note, MAX_NOTE_UNITS), show_alert: true };
      await raw.answerCallbackQuery({ callback_query_id: press.id, ...fields }, asSignal(signal));
    },
  };
}

function topicOf({ thread, isGroup }: Address): number | undefined {
  const topic = thread === undefined ? undefined : Number(thread);
  return isGroup && topic === GENERAL_TOPIC ? undefined : topic;
}

type Placement = Pick<
  Parameters<Api["raw"]["sendMessage"]>[0],
  "message_thread_id" | "direct_messages_topic_id" | "disable_notification" | "reply_parameters"
>;

/** In a group the answer quotes its question. In a direct chat that would only be noise. */
function placement({ address, alert }: SendCall): Placement {
  const quoted = address.isGroup ? address.replyTo : undefined;
  return {
    ...(address.extra?.channelDirect
      ? { direct_messages_topic_id: Number(address.thread) }
      : { message_thread_id: topicOf(address) }),
    disable_notification: !alert,
    reply_parameters:
      quoted === undefined
        ? undefined
        : { message_id: Number(quoted), allow_sending_without_reply: true },
  };
}

import type { InboundPress } from "@underway/delivery/channel";
import { Api } from "grammy";
import type { Message } from "grammy/types";
import { toPress, type Update } from "./inbound.ts";
import { chatAsUser, repliedTo } from "./read.ts";

/** Later updates wait for the answer, and a press must be acknowledged soon. */
const LOOKUP_TIMEOUT_SECONDS = 3;

/**
 * Reads presses. An anonymous admin writes as the group but presses as themselves, so an admin's
 * press has the group as an alias. If Telegram does not say who is an admin, nobody is.
 */
export function pressReader({
  token,
  options,
}: Api): (update: Update) => Promise<InboundPress | undefined> {
  const api = new Api(token, {
    ...options,
    canUseWebhookReply: undefined,
    timeoutSeconds: LOOKUP_TIMEOUT_SECONDS,
  });
  return async (update) => {
    const press = toPress(update);
    const { message, from } = update.update.callback_query ?? {};
    if (!press?.address.isGroup || !message || !from || answersNamedAsker(message)) return press;
    const member = await api.getChatMember(message.chat.id, from.id).catch(() => undefined);
    const isAdmin = member?.status === "creator" || member?.status === "administrator";
    return isAdmin ? { ...press, aliases: [chatAsUser(message.chat).id] } : press;
  };
}

/** Spares most presses the lookup: in a group, our messages quote their question. */
function answersNamedAsker(message: Message): boolean {
  const question = repliedTo(message);
  return question !== undefined && question.sender_chat?.id !== message.chat.id;
}

import type { Logger } from "@underway/core";
import { conversationKey, type InboundMessage, readWithRetries } from "@underway/delivery/channel";
import { LRUCache } from "lru-cache";
import type { ClientFor } from "./client.ts";
import { classify } from "./errors.ts";
import { mentions } from "./inbound.ts";

const MAX_THREADS = 10_000;

/**
 * Marks as addressed the messages of a thread that the bot began, or whose first message asked it.
 * Slack keeps that message, so what a restart forgets is read again from there.
 */
export function followThreads(
  clientFor: ClientFor,
  botUser: string,
  logger: Logger,
): (message: InboundMessage) => Promise<InboundMessage> {
  const isOurs = new LRUCache<string, Promise<boolean>>({ max: MAX_THREADS });

  async function lookUp(channel: string, ts: string): Promise<boolean> {
    const { messages } = await clientFor().conversations.replies({ channel, ts, limit: 1 });
    const { user, text = "" } = messages?.[0] ?? {};
    return user === botUser || mentions(text, botUser);
  }

  return async (message) => {
    const { address, addressed } = message;
    const { chat, thread } = address;
    const key = conversationKey(address);
    if (address.newThread) isOurs.set(key, Promise.resolve(addressed));
    if (addressed || address.newThread || thread === undefined) return message;

    const known = isOurs.get(key) ?? readWithRetries(() => lookUp(chat, thread), classify);
    isOurs.set(key, known);
    try {
      return { ...message, addressed: await known };
    } catch (error) {
      // A refusal, such as a missing scope, would only be repeated for every reply.
      if (classify(error).kind === "forbidden") isOurs.set(key, Promise.resolve(false));
      else isOurs.delete(key);
      logger.warn({ error }, "A thread could not be read, so a reply in it needs a mention");
      return message;
    }
  };
}

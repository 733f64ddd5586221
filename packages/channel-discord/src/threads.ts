import type { Logger } from "@underway/core";
import type { InboundMessage } from "@underway/delivery/channel";
import type { Channel } from "discord.js";
import { LRUCache } from "lru-cache";

const MAX_THREADS = 10_000;

type Reading = (inOwnThread: boolean) => InboundMessage | undefined;

/**
 * Finds a thread's parent channel before its message is read. The Gateway may give only a thread's
 * id, so the parent is remembered for each thread that the bot opens, and fetched for any other.
 */
export function followThreads(
  logger: Logger,
): (channel: Channel, read: Reading) => Promise<InboundMessage | undefined> {
  const parents = new LRUCache<string, string>({ max: MAX_THREADS });

  return async (channel, read) => {
    const parent = parents.get(channel.id);
    // Of a thread that was archived when the bot logged in, the client knows only the id.
    if (channel.isThread() && !channel.parentId && parent === undefined) {
      await channel.fetch().catch((error: unknown) => {
        logger.warn({ thread: channel.id, error }, "A thread's channel could not be looked up");
      });
    }
    const isRemembered = parent !== undefined && channel.isThread() && !channel.ownerId;
    const message = read(isRemembered);
    if (message?.address.newThread) parents.set(message.id, message.address.chat);
    if (!message || !isRemembered) return message;
    return { ...message, address: { ...message.address, chat: parent, thread: channel.id } };
  };
}

import { shorten } from "@underway/core/internal";
import { type Call, conversationKey, type Transport } from "@underway/delivery/channel";
import { LRUCache } from "lru-cache";
import type { ClientFor } from "./client.ts";
import { withLimitKey } from "./errors.ts";
import { MAX_TITLE_UNITS } from "./limits.ts";

const MAX_SESSIONS = 10_000;

export const SESSION_STATUS = {
  working: "processing",
  waiting: "suspended",
  idle: "active",
} as const;

/**
 * A thread's status and title. Both belong to its session, which only a status can create, so the
 * calls for one thread go one at a time, and a title that comes first creates the session.
 */
export function createSessions(
  clientFor: ClientFor,
  channelOf: (chat: string) => string,
): Required<Pick<Transport, "setStatus" | "setTitle">> {
  /** Whether the session exists, once the thread's latest call is over. */
  const sessions = new LRUCache<string, Promise<boolean>>({ max: MAX_SESSIONS });

  function inTurn({ address }: Call, write: (exists: boolean) => Promise<unknown>): Promise<void> {
    const key = conversationKey(address);
    const existed = sessions.get(key) ?? Promise.resolve(false);
    const written = existed.then(write).then(() => {});
    sessions.set(
      key,
      written.then(() => true).catch(() => existed),
    );
    return written;
  }

  function threadOf({ address }: Call): { channel_id: string; thread_ts: string } {
    return { channel_id: channelOf(address.chat), thread_ts: address.thread ?? "" };
  }

  return {
    setStatus: (activity, call) =>
      inTurn(call, () => {
        const fields = { ...threadOf(call), status: SESSION_STATUS[activity] };
        return withLimitKey("setStatus", clientFor(call.signal).agents.sessions.setStatus(fields));
      }),
    setTitle: (title, call) =>
      inTurn(call, async (exists) => {
        const api = clientFor(call.signal).agents.sessions;
        const fields = { ...threadOf(call), title: shorten(title, MAX_TITLE_UNITS) };
        if (!exists) {
          const creating = api.setStatus({ ...fields, status: SESSION_STATUS.idle });
          // Slack ignores this title if a stream, or an earlier process, has made the session.
          if ((await withLimitKey("setTitle", creating)).title === fields.title) return;
        }
        await withLimitKey("setTitle", api.rename(fields));
      }),
  };
}

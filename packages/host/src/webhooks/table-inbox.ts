import { randomUUID } from "node:crypto";
import { EventEmitter, on } from "node:events";
import type { Inbox, InboxItem, Posted } from "../store/inbox.ts";
import { KEEP_JOBS_MS } from "../store/records.ts";
import type { Store } from "../store/store.ts";

const ITEMS = "inbox";
const IDS = "posted";

const inboxes = new WeakMap<Store, Inbox>();

/** The store's own inbox, or else the one that this process keeps in its tables. */
export function inboxOf(store: Store): Inbox {
  const inbox = store.inbox ?? inboxes.get(store) ?? createTableInbox(store);
  inboxes.set(store, inbox);
  return inbox;
}

function createTableInbox(store: Store): Inbox {
  /** Emits the key of each new item, under its account's name. */
  const posts = new EventEmitter();
  function itemOf(account: string, key: string, value: unknown): InboxItem {
    const remove = async (): Promise<void> => {
      await store.write(account, [{ op: "delete", table: ITEMS, key }]);
    };
    return { ...(value as Posted), remove };
  }

  return {
    async post(account, posted, rememberMs) {
      const key = randomUUID();
      try {
        return await store.write(account, [
          { op: "insert", table: IDS, key: posted.id, value: true, keepMs: rememberMs },
          { op: "put", table: ITEMS, key, value: posted, keepMs: KEEP_JOBS_MS },
        ]);
      } finally {
        // Also after a failure, since the write may have been made after all.
        posts.emit(account, key);
      }
    },

    async *read(account, signal) {
      if (signal.aborted) return;
      const news = on(posts, account, { signal }) as AsyncIterableIterator<[key: string]>;
      try {
        const entries = await store.list(account, ITEMS);
        const listed = new Set(entries.map(({ key }) => key));
        for (const { key, value } of entries) yield itemOf(account, key, value);
        for await (const [key] of news) {
          if (signal.aborted) return;
          if (listed.delete(key)) continue;
          const value = await store.read(account, { table: ITEMS, key });
          if (value !== undefined) yield itemOf(account, key, value);
        }
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        await news.return?.();
      }
    },
  };
}

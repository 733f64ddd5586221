import { randomUUID } from "node:crypto";
import { EventEmitter, on } from "node:events";
import type { Inbox, Posted } from "../store/inbox.ts";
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
  const posts = new EventEmitter();
  return {
    async post(account, posted, rememberMs) {
      const isNew = await store.write(account, [
        { op: "insert", table: IDS, key: posted.id, value: true, keepMs: rememberMs },
        { op: "put", table: ITEMS, key: randomUUID(), value: posted, keepMs: KEEP_JOBS_MS },
      ]);
      if (isNew) posts.emit(account);
      return isNew;
    },

    async *read(account, signal) {
      if (signal.aborted) return;
      const news = on(posts, account, { signal });
      let given = new Set<string>();
      try {
        while (!signal.aborted) {
          const entries = await store.list(account, ITEMS);
          for (const { key, value } of entries.filter((entry) => !given.has(entry.key))) {
            const remove = async (): Promise<void> => {
              await store.write(account, [{ op: "delete", table: ITEMS, key }]);
            };
            yield { ...(value as Posted), remove };
          }
          given = new Set(entries.map((entry) => entry.key));
          await news.next();
        }
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        await news.return?.();
      }
    },
  };
}

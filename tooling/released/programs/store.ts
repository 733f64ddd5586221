// Stores, as they could be written at the release.
import { EventEmitter, once } from "node:events";
import type { Entry, Inbox, InboxItem, Lease, Leases, Member, Store } from "@underway/host";

/** It has only the members that a store must have. No test lasts until a record lapses. */
export function mapStore(): Store {
  const tables = new Map<string, Map<string, unknown>>();
  function rows(account: string, table: string): Map<string, unknown> {
    const id = JSON.stringify([account, table]);
    const found = tables.get(id) ?? new Map<string, unknown>();
    tables.set(id, found);
    return found;
  }

  return {
    read: async (account, { table, key }) => structuredClone(rows(account, table).get(key)),
    list: async (account, table) =>
      [...rows(account, table)].map(([key, value]): Entry => structuredClone({ key, value })),
    async write(account, changes) {
      if (changes.some((it) => it.op === "insert" && rows(account, it.table).has(it.key))) {
        return false;
      }
      for (const change of changes) {
        const table = rows(account, change.table);
        if (change.op === "delete") table.delete(change.key);
        else table.set(change.key, JSON.parse(JSON.stringify(change.value ?? null)));
      }
      return true;
    },
    async close() {},
  };
}

/** A store with leases and an inbox, for one node. */
export function sharedStore(): Store {
  const store = { ...mapStore(), inbox: listInbox() };
  return { ...store, leases: leasesOf(store) };
}

function leasesOf(store: Store): Leases {
  const holders = new Map<string, string>();
  return {
    announce: async ({ node, accounts }, ttlMs): Promise<Member[]> =>
      ttlMs > 0 ? [{ node, accounts }] : [],
    async acquire(account, node): Promise<Lease | undefined> {
      if (holders.has(account)) return undefined;
      holders.set(account, node);
      return { store, renew: async () => true, release: async () => void holders.delete(account) };
    },
    holders: async () => new Map(holders),
  };
}

function listInbox(): Inbox {
  const items: InboxItem[] = [];
  const removed = new Set<string>();
  const posts = new EventEmitter();
  return {
    async post(_, { id, payload }) {
      if (items.some((item) => item.id === id)) return false;
      items.push({ id, payload, remove: async () => void removed.add(id) });
      posts.emit("post");
      return true;
    },
    async *read(_, signal) {
      for (let next = 0; !signal.aborted;) {
        const item = items[next];
        if (item) next++;
        else await once(posts, "post", { signal }).catch(() => {});
        if (item && !removed.has(item.id)) yield item;
      }
    },
  };
}

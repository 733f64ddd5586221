// `@underway/host/store`: all that it takes to keep a host's state somewhere else.
export type { Inbox, InboxItem, Posted } from "./inbox.ts";
export { createMemoryStore } from "./memory-store.ts";
export type { Change, Entry, Lease, Leases, Member, Place, Store } from "./store.ts";

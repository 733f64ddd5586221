// `@underway/host/store`: all that it takes to keep a host's state somewhere else.
export type { Inbox, InboxItem, Posted } from "./inbox.ts";
export type { Lease, Leases, Member } from "./leases.ts";
export { createMemoryStore } from "./memory-store.ts";
export type { Change, Entry, Place, Store } from "./store.ts";

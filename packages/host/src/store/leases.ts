import type { Store } from "./store.ts";

/** One node's exclusive hold on one account, which lapses unless it is renewed. */
export interface Lease {
  /** The store, whose writes to this account reject once the lease is no longer held. */
  readonly store: Store;
  /** Resolves to `false` if the lease has lapsed, even if nobody else has taken it. */
  renew(ttlMs: number): Promise<boolean>;
  /** Does nothing if the lease has lapsed. */
  release(): Promise<void>;
}

/** A node that is alive. */
export interface Member {
  readonly node: string;
  /** The accounts that it is able to serve. */
  readonly accounts: readonly string[];
}

/** What a store that several nodes share offers them. Every time is counted on the store's clock. */
export interface Leases {
  /** Lists `member` for `ttlMs`, or takes it off the list if that is 0. Resolves to all who are listed. */
  announce(member: Member, ttlMs: number): Promise<readonly Member[]>;
  /** Resolves to `undefined` if the account is held. No two leases are ever the same. */
  acquire(account: string, node: string, ttlMs: number): Promise<Lease | undefined>;
  /** The node that holds each of these accounts, if any does. */
  holders(accounts: readonly string[]): Promise<ReadonlyMap<string, string>>;
}

import type { Inbox } from "./inbox.ts";

/** Names one record of an account. Any text is a valid table or key. */
export interface Place {
  readonly table: string;
  readonly key: string;
}

/**
 * `put` makes or replaces a record. `insert` makes one, and fails its whole write if one is there.
 * A record lapses `keepMs` after it was last written, or never if that is left out.
 */
export type Change =
  | (Place & { readonly op: "insert" | "put"; readonly value: unknown; readonly keepMs?: number })
  | (Place & { readonly op: "delete" });

/** One record of a table. */
export interface Entry {
  readonly key: string;
  readonly value: unknown;
}

/**
 * Where a host keeps what outlives a run: tables of JSON records, apart for each account. Calls take
 * effect in the order in which they are made, and a value that goes in or out is never shared with
 * the store. A call that fails rejects with an error whose message names the cause and no secret.
 */
export interface Store {
  /** Its records end with this process, so nothing may be left in it for the next one. */
  readonly volatile?: boolean;
  /** Only on a store that several nodes share. Without it, this process serves every account. */
  readonly leases?: Leases;
  /** Needed beside `leases`. Without it, the host keeps its inbox in ordinary tables. */
  readonly inbox?: Inbox;
  /** Resolves to `undefined` if there is no such record. */
  read(account: string, place: Place): Promise<unknown>;
  /** A whole table, oldest record first. Replacing a record does not move it. */
  list(account: string, table: string): Promise<readonly Entry[]>;
  /**
   * Makes all of the changes or none, and resolves once they would outlast this process. It
   * resolves to `false` if an `insert` found its place taken.
   */
  write(account: string, changes: readonly Change[]): Promise<boolean>;
  /**
   * The accounts that have a record in this table. Without it, the unfinished messages of an
   * account that was renamed or removed are not found.
   */
  accounts?(table: string): Promise<readonly string[]>;
  /** Safe to call again. */
  close(): Promise<void>;
}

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

import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { pause } from "../timing/wait.ts";
import type { Leases, Member, Store } from "../store/store.ts";
import { LEASE_MS } from "./lease-hold.ts";
import { spread } from "./spread.ts";
import {
  LATEST_TERM,
  type Unsaved,
  type SharedAccount,
  LeaseTerm,
  type TermContext,
} from "./lease-term.ts";

const REVIEW_EVERY_MS = 1000;
/** While an account is free, or its holder is off the list, people are waiting for a take-over. */
const URGENT_REVIEW_EVERY_MS = 200;
/** Shorter than a lease, so that a dead node is off the list before its accounts are free. */
const MEMBERSHIP_MS = 5000;
/** After a start or an outage, the time that the other nodes get to appear and take back their own. */
const SETTLE_MS = 3000;
/** Longer than a membership, so that a node which dies as it starts is given nothing. */
const SURPLUS_MS = 7000;
/** How long a node with too many accounts waits for one of them to be idle. */
const BUSY_SURPLUS_MS = 300_000;

interface NodeContext extends TermContext {
  readonly store: Store;
}

/** This process among those that share a store. It takes its share of the accounts, and no more. */
export class ClusterNode {
  /** Resolves when the store has first been asked, whatever came of it. */
  readonly joined: Promise<void>;
  readonly #leases: Leases;
  readonly #context: NodeContext;
  readonly #node = `${hostname()}-${process.pid}-${randomUUID().slice(0, 8)}`;
  readonly #closing = new AbortController();
  readonly #ended: Promise<void>;
  readonly #accounts = new Map<string, SharedAccount>();
  readonly #terms = new Map<string, LeaseTerm>();
  /** For the accounts that were lost here, and that nobody has been seen to take since. */
  readonly #unsaved = new Map<string, Unsaved>();
  /** The accounts that another node has been seen to hold. */
  readonly #heldElsewhere = new Set<string>();
  #inTouchSince = Infinity;
  #heardAt = -Infinity;
  #surplusSince = Infinity;
  #isCutOff = false;
  #isUrgent = false;

  constructor(leases: Leases, context: NodeContext) {
    this.#leases = leases;
    this.#context = context;
    context.logger.info({ node: this.#node }, "Sharing the accounts with other nodes");
    // Not at once, so that the first announcement has every account that is added with this one.
    this.joined = Promise.resolve().then(() => this.#review());
    this.#ended = this.#live();
  }

  /** Offers to serve an account. */
  add(account: SharedAccount): void {
    this.#accounts.set(account.id, account);
  }

  /** Takes the offer back, and resolves once the account is handed over. It never rejects. */
  async remove(id: string): Promise<void> {
    this.#accounts.delete(id);
    const term = this.#terms.get(id);
    term?.end();
    await term?.ended;
  }

  /** Leaves the list of nodes. Its accounts must be removed as well. It never rejects. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.#ended;
  }

  /** The accounts, in the order in which they are given away. */
  get #offered(): SharedAccount[] {
    return [...this.#accounts.values()].toSorted(
      (a, b) => Number(b.losesNothing) - Number(a.losesNothing),
    );
  }

  get #member(): Member {
    return { node: this.#node, accounts: this.#offered.map(({ id }) => id) };
  }

  async #live(): Promise<void> {
    const { scheduler, logger } = this.#context;
    const { signal } = this.#closing;
    await this.joined;
    while (!signal.aborted) {
      await pause(this.#isUrgent ? URGENT_REVIEW_EVERY_MS : REVIEW_EVERY_MS, scheduler, signal);
      if (!signal.aborted) await this.#review();
    }
    await this.#leases.announce(this.#member, 0).catch((error: unknown) => {
      logger.debug({ error }, "This node could not leave the list of nodes, and is left to lapse");
    });
  }

  async #review(): Promise<void> {
    const { logger } = this.#context;
    try {
      await this.#adjust();
      if (this.#isCutOff) logger.info({}, "The store is back");
      this.#isCutOff = false;
    } catch (error) {
      if (!this.#isCutOff) logger.error({ error }, "The store cannot be reached; waiting for it");
      this.#isCutOff = true;
      this.#isUrgent = false;
    }
  }

  async #adjust(): Promise<void> {
    const { node, accounts } = this.#member;
    const members = await this.#leases.announce(this.#member, MEMBERSHIP_MS);
    const holders = await this.#leases.holders([...new Set(members.flatMap((it) => it.accounts))]);
    const now = this.#context.scheduler.now();
    if (now - this.#heardAt >= MEMBERSHIP_MS) this.#inTouchSince = now;
    this.#heardAt = now;
    const isSettled = now - this.#inTouchSince >= SETTLE_MS;
    this.#isUrgent = accounts.some((id) => !members.some((it) => it.node === holders.get(id)));

    const inState = (state: LeaseTerm["state"]): string[] =>
      accounts.filter((account) => this.#terms.get(account)?.state === state);
    const others = [...holders].flatMap(([account, holder]) => (holder === node ? [] : account));
    for (const account of others) {
      this.#unsaved.delete(account);
      this.#heldElsewhere.add(account);
    }
    const own = [...inState("ending"), ...inState("idle"), ...inState("busy")];
    const plan = spread(members, holders, [...own.filter((it) => holders.has(it)), ...others]);

    this.#shed(isSettled ? own.filter((account) => plan.get(account) !== node) : [], now);
    const due = this.#offered
      .filter(({ id }) => !holders.has(id) && !this.#terms.has(id))
      .filter(({ id }) => this.#unsaved.has(id) || (isSettled && plan.get(id) === node));
    const taken = await Promise.allSettled(due.map((it) => this.#take(it)));
    for (const result of taken) if (result.status === "rejected") throw result.reason;
  }

  #shed(surplus: readonly string[], now: number): void {
    this.#surplusSince = surplus.length === 0 ? Infinity : Math.min(this.#surplusSince, now);
    for (const account of surplus) {
      const term = this.#terms.get(account);
      const waitMs = term?.state === "busy" ? BUSY_SURPLUS_MS : SURPLUS_MS;
      if (now - this.#surplusSince >= waitMs) term?.end();
    }
  }

  async #take(account: SharedAccount): Promise<void> {
    const { scheduler, store } = this.#context;
    const { id } = account;
    // If the store has lost its records, the last holder still has them, so let it go first.
    if (this.#heldElsewhere.delete(id) && (await store.read(id, LATEST_TERM)) === undefined) {
      this.#inTouchSince = scheduler.now();
      return;
    }
    if (this.#accounts.get(id) !== account) return;
    const askedAt = scheduler.now();
    const lease = await this.#leases.acquire(id, this.#node, LEASE_MS);
    if (!lease) return;
    if (this.#accounts.get(id) !== account) return lease.release();
    const acquired = { lease, askedAt, unsaved: this.#unsaved.get(id) };
    const term = new LeaseTerm(account, acquired, this.#context);
    this.#unsaved.delete(id);
    this.#terms.set(id, term);
    void term.ended.then((unsaved) => {
      this.#terms.delete(id);
      if (unsaved) this.#unsaved.set(id, unsaved);
    });
  }
}

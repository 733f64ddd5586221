import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { pause } from "../pause.ts";
import type { Leases, Member } from "../store/leases.ts";
import { LEASE_MS } from "./hold.ts";
import { spread } from "./spread.ts";
import { type Legacy, type SharedAccount, Tenure, type TenureContext } from "./tenure.ts";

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

export interface NodeContext extends TenureContext {
  /** Aborted when the host closes. */
  readonly signal: AbortSignal;
}

/** This process among those that share a store. It takes its share of the accounts, and no more. */
export class ClusterNode {
  /** Resolves when the store has first been asked, whatever came of it. */
  readonly joined: Promise<void>;
  /** Resolves when the signal has aborted and every account is handed over. It never rejects. */
  readonly ended: Promise<void>;
  readonly #leases: Leases;
  readonly #context: NodeContext;
  /** In the order in which they are given away. */
  readonly #accounts: readonly SharedAccount[];
  readonly #member: Member;
  readonly #tenures = new Map<string, Tenure>();
  /** The accounts that were lost here, and that nobody has been seen to take since. */
  readonly #legacies = new Map<string, Legacy>();
  #inTouchSince = Infinity;
  #heardAt = -Infinity;
  #surplusSince = Infinity;
  #isCutOff = false;
  #isUrgent = false;

  constructor(leases: Leases, accounts: readonly SharedAccount[], context: NodeContext) {
    this.#leases = leases;
    this.#context = context;
    this.#accounts = accounts.toSorted((a, b) => Number(b.losesNothing) - Number(a.losesNothing));
    this.#member = {
      node: `${hostname()}-${process.pid}-${randomUUID().slice(0, 8)}`,
      accounts: this.#accounts.map(({ id }) => id),
    };
    context.logger.info({ node: this.#member.node }, "Sharing the accounts with other nodes");
    context.signal.addEventListener("abort", () => {
      for (const tenure of this.#tenures.values()) tenure.end();
    });
    this.joined = this.#review();
    this.ended = this.#live();
  }

  async #live(): Promise<void> {
    const { scheduler, signal, logger } = this.#context;
    await this.joined;
    while (!signal.aborted) {
      await pause(this.#isUrgent ? URGENT_REVIEW_EVERY_MS : REVIEW_EVERY_MS, scheduler, signal);
      if (!signal.aborted) await this.#review();
    }
    const struckOff = this.#leases.announce(this.#member, 0).catch((error: unknown) => {
      logger.debug({ error }, "This node could not be struck off, and is left to lapse");
    });
    await Promise.all([struckOff, ...Array.from(this.#tenures.values(), ({ ended }) => ended)]);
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

    for (const [account, holder] of holders) if (holder !== node) this.#legacies.delete(account);
    const inState = (state: Tenure["state"]): string[] =>
      accounts.filter((account) => this.#tenures.get(account)?.state === state);
    const others = [...holders].flatMap(([account, holder]) => (holder === node ? [] : account));
    const own = [...inState("ending"), ...inState("idle"), ...inState("busy")];
    const plan = spread(members, holders, [...own.filter((it) => holders.has(it)), ...others]);

    this.#shed(isSettled ? own.filter((account) => plan.get(account) !== node) : [], now);
    const due = this.#accounts
      .filter(({ id }) => !holders.has(id) && !this.#tenures.has(id))
      .filter(({ id }) => this.#legacies.has(id) || (isSettled && plan.get(id) === node));
    const taken = await Promise.allSettled(due.map((it) => this.#take(it)));
    for (const result of taken) if (result.status === "rejected") throw result.reason;
  }

  #shed(surplus: readonly string[], now: number): void {
    this.#surplusSince = surplus.length === 0 ? Infinity : Math.min(this.#surplusSince, now);
    for (const account of surplus) {
      const tenure = this.#tenures.get(account);
      const waitMs = tenure?.state === "busy" ? BUSY_SURPLUS_MS : SURPLUS_MS;
      if (now - this.#surplusSince >= waitMs) tenure?.end();
    }
  }

  async #take(account: SharedAccount): Promise<void> {
    const { scheduler, signal } = this.#context;
    const { id } = account;
    if (signal.aborted) return;
    const askedAt = scheduler.now();
    const lease = await this.#leases.acquire(id, this.#member.node, LEASE_MS);
    if (!lease) return;
    if (signal.aborted) return lease.release();
    const grant = { lease, askedAt, legacy: this.#legacies.get(id) };
    const tenure = new Tenure(account, grant, this.#context);
    this.#legacies.delete(id);
    this.#tenures.set(id, tenure);
    void tenure.ended.then((legacy) => {
      this.#tenures.delete(id);
      if (legacy) this.#legacies.set(id, legacy);
    });
  }
}

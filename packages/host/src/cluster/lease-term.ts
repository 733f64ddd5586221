import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Logger } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import { pause } from "../timing/wait.ts";
import type { Change, Lease, Store } from "../store/store.ts";
import { Fence } from "./fence.ts";
import { LeaseHold } from "./lease-hold.ts";
import { RetryingStore } from "./retrying-store.ts";

/** Another node would be refused too, so the holder keeps the account and asks again itself. */
const AFTER_REFUSAL_MS = 300_000;
/** A late poll by the last holder looks like a refusal, and is soon over. */
const AFTER_FIRST_REFUSAL_MS = 5000;
/** The id of the last term that may have acted for an account. */
export const LATEST_TERM = { table: "tenures", key: "latest" } as const;

/** What an account is served with. */
export interface ServeOptions {
  readonly store: Store;
  /** Aborted when service should end. */
  readonly signal: AbortSignal;
  /** Only under a lease. */
  readonly fence?: Fence;
}

export interface TermContext {
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
}

/** An account that is served by one node at a time. */
export interface SharedAccount {
  readonly id: string;
  /** Whether the platform keeps what is said while nobody listens. */
  readonly losesNothing: boolean;
  /** Resolves when the signal has aborted, or the platform has refused the account. */
  serve(options: ServeOptions): Promise<void>;
}

/** What a node still knows when its lease is lost. It is of use until another term has begun. */
export interface Unsaved {
  readonly term: string;
  /** The writes that the store had not confirmed. */
  readonly writes: readonly (readonly Change[])[];
  /** The records of the unfinished jobs, in case the store has lost them. */
  readonly jobs: readonly Change[];
}

export interface Acquired {
  readonly lease: Lease;
  readonly askedAt: number;
  readonly unsaved: Unsaved | undefined;
}

/** One node's time with one account, from getting its lease to giving it up or losing it. */
export class LeaseTerm {
  /** Resolves once nothing of it is left, to what is unsaved if the lease was lost. It never rejects. */
  readonly ended: Promise<Unsaved | undefined>;
  readonly #id = randomUUID();
  readonly #account: SharedAccount;
  readonly #context: TermContext;
  readonly #hold: LeaseHold;
  readonly #store: RetryingStore;
  readonly #fence: Fence;
  readonly #ending = new AbortController();
  #isRefused = false;

  constructor(account: SharedAccount, acquired: Acquired, context: TermContext) {
    this.#account = account;
    this.#context = context;
    this.#hold = new LeaseHold(acquired.lease, acquired.askedAt, context.scheduler);
    this.#store = new RetryingStore(acquired.lease.store, this.#hold, context.scheduler);
    this.#fence = new Fence(this.#hold, this.#store);
    setMaxListeners(0, this.#ending.signal);
    this.#hold.lost.addEventListener("abort", () => this.end());
    this.ended = this.#live(acquired);
  }

  get state(): "idle" | "busy" | "refused" | "ending" {
    if (this.#ending.signal.aborted) return "ending";
    if (this.#isRefused) return "refused";
    return this.#fence.isBusy ? "busy" : "idle";
  }

  /** Ends it as a shutdown would, and then releases the lease. */
  end(): void {
    const account = this.#account.id;
    if (this.state !== "ending" && !this.#hold.lost.aborted) {
      this.#context.logger.info({ account }, `${account} is being handed over`);
    }
    this.#ending.abort();
  }

  async #live({ lease, unsaved }: Acquired): Promise<Unsaved | undefined> {
    const { logger } = this.#context;
    const account = this.#account.id;
    let left = unsaved;
    try {
      await this.#begin(lease.store, unsaved);
      await this.#serve();
      left = undefined;
      if (this.#hold.lost.aborted) {
        const { message } = this.#hold.lost.reason as Error;
        left = {
          term: this.#id,
          writes: this.#store.unconfirmed,
          jobs: this.#store.unfinishedJobs,
        };
        const fields = { account, unfinishedMessages: left.jobs.length };
        logger.warn(fields, `${account} is no longer served here: ${message}`);
      }
    } catch (error) {
      logger.warn({ account, error }, `${account} could not be taken over`);
    }
    this.#hold.lose("it was given up");
    await lease.release().catch((error: unknown) => {
      logger.debug({ account, error }, "A lease could not be released, and is left to lapse");
    });
    return left;
  }

  async #begin(store: Store, unsaved: Unsaved | undefined): Promise<void> {
    const account = this.#account.id;
    const { logger } = this.#context;
    const latest = unsaved && (await store.read(account, LATEST_TERM));
    let writes = unsaved && latest === unsaved.term ? unsaved.writes : [];
    if (unsaved && latest === undefined) {
      const fields = { account, unfinishedMessages: unsaved.jobs.length };
      logger.error(
        fields,
        `The store has lost the records of ${account}. Only its unfinished messages are restored`,
      );
      writes = unsaved.jobs.map((job) => [job]);
    }
    try {
      for (const changes of writes) await store.write(account, changes);
    } catch (error) {
      logger.error({ account, error }, "The progress made in an outage is lost");
    }
    await store.write(account, [{ op: "put", ...LATEST_TERM, value: this.#id }]);
  }

  async #serve(): Promise<void> {
    const { signal } = this.#ending;
    let waitMs = AFTER_FIRST_REFUSAL_MS;
    while (this.#hold.isHeld() && !signal.aborted) {
      this.#isRefused = false;
      await this.#account.serve({ store: this.#store, signal, fence: this.#fence });
      this.#isRefused = true;
      await pause(waitMs, this.#context.scheduler, signal);
      waitMs = AFTER_REFUSAL_MS;
    }
  }
}

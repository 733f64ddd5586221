import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Logger } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import { pause } from "../pause.ts";
import type { Lease } from "../store/leases.ts";
import type { Change, Store } from "../store/store.ts";
import { Fence } from "./fence.ts";
import { Hold } from "./hold.ts";
import { PatientStore } from "./patient-store.ts";

/** Another node would be refused too, so the holder keeps the account and asks again itself. */
const AFTER_REFUSAL_MS = 300_000;
/** A late poll by the last holder looks like a refusal, and is soon over. */
const AFTER_FIRST_REFUSAL_MS = 5000;
/** The id of the last tenure that may have acted for an account. */
const LATEST = { table: "tenures", key: "latest" } as const;

/** What an account is served with. */
export interface Terms {
  readonly store: Store;
  /** Aborted when service should end. */
  readonly signal: AbortSignal;
  /** Only under a lease. */
  readonly fence?: Fence;
}

export interface TenureContext {
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
}

/** An account that is served by one node at a time. */
export interface SharedAccount {
  readonly id: string;
  /** Whether the platform keeps what is said while nobody listens. */
  readonly losesNothing: boolean;
  /** Resolves when the signal has aborted, or the platform has refused the account. */
  serve(terms: Terms): Promise<void>;
}

/** What a tenure could not store before it was lost. It holds only until another has begun. */
export interface Legacy {
  readonly tenure: string;
  readonly writes: readonly (readonly Change[])[];
}

export interface Grant {
  readonly lease: Lease;
  readonly askedAt: number;
  readonly legacy: Legacy | undefined;
}

/** One node's time with one account, from getting its lease to giving it up or losing it. */
export class Tenure {
  /** Resolves once nothing of it is left, to a legacy if it was lost. It never rejects. */
  readonly ended: Promise<Legacy | undefined>;
  readonly #id = randomUUID();
  readonly #account: SharedAccount;
  readonly #context: TenureContext;
  readonly #hold: Hold;
  readonly #store: PatientStore;
  readonly #fence: Fence;
  readonly #ending = new AbortController();
  #isRefused = false;

  constructor(account: SharedAccount, grant: Grant, context: TenureContext) {
    this.#account = account;
    this.#context = context;
    this.#hold = new Hold(grant.lease, grant.askedAt, context.scheduler);
    this.#store = new PatientStore(grant.lease.store, this.#hold, context.scheduler);
    this.#fence = new Fence(this.#hold, this.#store);
    setMaxListeners(0, this.#ending.signal);
    this.#hold.lost.addEventListener("abort", () => this.end());
    this.ended = this.#live(grant);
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

  async #live({ lease, legacy }: Grant): Promise<Legacy | undefined> {
    const { logger } = this.#context;
    const account = this.#account.id;
    let left = legacy;
    try {
      await this.#begin(lease.store, legacy);
      await this.#serve();
      left = undefined;
      if (this.#hold.lost.aborted) {
        const { message } = this.#hold.lost.reason as Error;
        logger.warn({ account }, `${account} is no longer served here: ${message}`);
        left = { tenure: this.#id, writes: this.#store.unconfirmed };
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

  async #begin(store: Store, legacy: Legacy | undefined): Promise<void> {
    const account = this.#account.id;
    if (legacy && (await store.read(account, LATEST)) === legacy.tenure) {
      try {
        for (const changes of legacy.writes) await store.write(account, changes);
      } catch (error) {
        this.#context.logger.error({ account, error }, "The progress made in an outage is lost");
      }
    }
    await store.write(account, [{ op: "put", ...LATEST, value: this.#id }]);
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

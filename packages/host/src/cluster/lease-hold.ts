import { setMaxListeners } from "node:events";
import type { SchedulerLike, Subscription } from "rxjs";
import type { Lease } from "../store/store.ts";

export const LEASE_MS = 8000;
/** How much sooner than the store a holder gives up, which is time for its last calls to land. */
const MARGIN_MS = 2000;
const RENEW_EVERY_MS = 1000;

class LeaseLostError extends Error {
  override readonly name = "LeaseLostError";
}

/** Renews a lease, and knows without asking anybody whether it can still be relied on. */
export class LeaseHold {
  readonly #lease: Lease;
  readonly #scheduler: SchedulerLike;
  readonly #lost = new AbortController();
  #deadline = -Infinity;
  #expiry: Subscription | undefined;
  #renewal: Subscription | undefined;

  /** `askedAt` is when the request for the lease was sent, since its answer may have been slow. */
  constructor(lease: Lease, askedAt: number, scheduler: SchedulerLike) {
    setMaxListeners(0, this.lost);
    this.#lease = lease;
    this.#scheduler = scheduler;
    this.#extend(askedAt);
    this.#renewLater();
  }

  /** Aborts with a `LeaseLostError`. A hold that is lost never comes back. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** Reads the clock, because a process that was paused may hear a socket before any timer. */
  readonly isHeld = (): boolean => {
    if (this.#scheduler.now() >= this.#deadline) this.#expire();
    return !this.lost.aborted;
  };

  assertHeld(): void {
    if (!this.isHeld()) this.lost.throwIfAborted();
  }

  lose(reason: string): void {
    this.#expiry?.unsubscribe();
    this.#renewal?.unsubscribe();
    if (!this.lost.aborted) this.#lost.abort(new LeaseLostError(reason));
  }

  #expire(): void {
    this.lose("its lease could not be renewed in time");
  }

  #extend(askedAt: number): void {
    this.#deadline = askedAt + LEASE_MS - MARGIN_MS;
    this.#expiry?.unsubscribe();
    const leftMs = this.#deadline - this.#scheduler.now();
    this.#expiry = this.#scheduler.schedule(() => this.#expire(), leftMs);
  }

  #renewLater(): void {
    this.#renewal = this.#scheduler.schedule(() => void this.#renew(), RENEW_EVERY_MS);
  }

  async #renew(): Promise<void> {
    if (!this.isHeld()) return;
    const askedAt = this.#scheduler.now();
    const isRenewed = await this.#lease.renew(LEASE_MS).catch(() => undefined);
    if (isRenewed === false) this.lose("its lease has lapsed");
    if (!this.isHeld()) return;
    if (isRenewed) this.#extend(askedAt);
    this.#renewLater();
  }
}

import { BehaviorSubject, filter, type Observable, type SchedulerLike } from "rxjs";
import type { Inbox } from "../store/inbox.ts";
import { JOBS } from "../store/records.ts";
import type { Change, Entry, Place, Store } from "../store/store.ts";
import { pause, untilAborted } from "../timing/wait.ts";
import { type LeaseHold, LEASE_MS } from "./lease-hold.ts";

const RETRY_MS = 250;

/**
 * A lease's store, which rides out a short outage: a call that fails is made again, in its old
 * order, until it works or the hold is lost. A call therefore rejects only when the term is over.
 */
export class RetryingStore implements Store {
  readonly inbox: Inbox | undefined;
  readonly #store: Store;
  readonly #hold: LeaseHold;
  readonly #scheduler: SchedulerLike;
  readonly #stalled = new BehaviorSubject(false);
  readonly #unconfirmed = new Set<readonly Change[]>();
  readonly #jobs = new Map<string, Change>();
  #last: Promise<unknown> = Promise.resolve();
  #open = 0;
  #failures = 0;

  constructor(store: Store, hold: LeaseHold, scheduler: SchedulerLike) {
    this.inbox = store.inbox;
    this.#store = store;
    this.#hold = hold;
    this.#scheduler = scheduler;
  }

  /** From a failure until every call has been made good. */
  get isStalled(): boolean {
    return this.#stalled.value;
  }

  /** Emits when it stalls, or at once if it has. */
  get stalled$(): Observable<unknown> {
    return this.#stalled.pipe(filter(Boolean));
  }

  /** The writes that were asked for under the hold and may not be stored, oldest first. */
  get unconfirmed(): (readonly Change[])[] {
    return [...this.#unconfirmed];
  }

  /** The latest record of each job that was written under the hold and is not finished. */
  get unfinishedJobs(): Change[] {
    return [...this.#jobs.values()];
  }

  read(account: string, place: Place): Promise<unknown> {
    return this.#call(() => this.#store.read(account, place));
  }

  list(account: string, table: string): Promise<readonly Entry[]> {
    return this.#call(() => this.#store.list(account, table));
  }

  async write(account: string, changes: readonly Change[]): Promise<boolean> {
    this.#hold.assertHeld();
    const copy = JSON.parse(JSON.stringify(changes)) as readonly Change[];
    this.#unconfirmed.add(copy);
    let attempts = 0;
    const written = await this.#call(() => {
      attempts += 1;
      return this.#store.write(account, copy);
    });
    // The insert may have failed on its own first attempt. Start afresh from what the store holds.
    if (!written && attempts > 1) this.#hold.lose("the outcome of a write is unknown");
    this.#hold.assertHeld();
    this.#unconfirmed.delete(copy);
    for (const change of written ? copy.filter(({ table }) => table === JOBS) : []) {
      if (change.op === "delete") this.#jobs.delete(change.key);
      else this.#jobs.set(change.key, change);
    }
    return written;
  }

  /** Whoever opened the store closes it. */
  async close(): Promise<void> {}

  async #call<Value>(call: () => Promise<Value>): Promise<Value> {
    this.#hold.assertHeld();
    const failures = this.#failures;
    const early = this.isStalled ? undefined : this.#attempt(call);
    const result = this.#last.then(async () => {
      const answer = await early;
      // An earlier call that had to be made again may have undone this one.
      return answer && this.#failures === failures ? answer.value : this.#insist(call);
    });
    this.#last = result.catch(() => {});
    this.#open += 1;
    try {
      return await result;
    } finally {
      if (--this.#open === 0) this.#stalled.next(false);
    }
  }

  async #insist<Value>(call: () => Promise<Value>): Promise<Value> {
    const giveUpAt = this.#scheduler.now() + LEASE_MS;
    for (;;) {
      this.#hold.assertHeld();
      const answer = await this.#attempt(call, giveUpAt);
      if (answer) return answer.value;
      await pause(RETRY_MS, this.#scheduler, this.#hold.lost);
    }
  }

  async #attempt<Value>(
    call: () => Promise<Value>,
    giveUpAt = Infinity,
  ): Promise<{ value: Value } | undefined> {
    try {
      const answer = call().then((value) => ({ value }));
      return await untilAborted(answer, this.#hold.lost);
    } catch (error) {
      this.#failures += 1;
      this.#stalled.next(true);
      // A store that is full may go on renewing leases.
      if (this.#scheduler.now() >= giveUpAt) this.#hold.lose(`the store fails: ${String(error)}`);
      return undefined;
    }
  }
}

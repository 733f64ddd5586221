import {
  firstValueFrom,
  merge,
  type Observable,
  type SchedulerLike,
  type Subscription,
} from "rxjs";
import type { Change, Entry, Place, Store } from "./store.ts";

const RETRY_MS = 1000;

const idOf = ({ table, key }: Place): string => JSON.stringify([table, key]);

/**
 * One account's way to the store. A change that records what has already happened (a "fact") is
 * kept here and offered again until the store takes it. Otherwise the next start would act on an
 * outdated record, and might mark a delivered answer as interrupted.
 */
export class Backlog {
  readonly #store: Store;
  readonly #account: string;
  readonly #scheduler: SchedulerLike;
  readonly #stalled$: Observable<unknown> | undefined;
  /** The newest fact about each place that the store has not confirmed. */
  readonly #facts = new Map<string, Change>();
  /** The writes under way that replace a fact, which must not be sent again behind them. */
  readonly #overwrites = new Set<Promise<boolean>>();
  #retry: Subscription | undefined;
  #closed = false;

  /** `stalled$` tells that the store holds writes back, and will make them when it can. */
  constructor(
    store: Store,
    account: string,
    scheduler: SchedulerLike,
    stalled$?: Observable<unknown>,
  ) {
    this.#stalled$ = stalled$;
    this.#store = store;
    this.#account = account;
    this.#scheduler = scheduler;
  }

  async read(place: Place): Promise<unknown> {
    const fact = this.#facts.get(idOf(place));
    if (!fact) return this.#store.read(this.#account, place);
    return fact.op === "delete" ? undefined : structuredClone(fact.value);
  }

  async list(table: string): Promise<readonly Entry[]> {
    await this.#flush();
    return this.#store.list(this.#account, table);
  }

  /** Changes that must be stored before they are acted on. If this rejects, they are dropped. */
  async write(changes: readonly Change[]): Promise<boolean> {
    const written = this.#send(changes);
    if (changes.some((change) => this.#facts.has(idOf(change)))) this.#overwrites.add(written);
    try {
      return await written;
    } finally {
      this.#overwrites.delete(written);
    }
  }

  /** Changes that tell what has happened. If this rejects, they are tried again until they hold. */
  async record(facts: readonly Change[]): Promise<void> {
    for (const fact of facts) this.#facts.set(idOf(fact), fact);
    try {
      const written = this.#send(facts);
      // Do not wait out a stall: a run saves one record at a time, so its end would not be queued.
      await (this.#stalled$ ? firstValueFrom(merge(written, this.#stalled$)) : written);
    } catch (error) {
      this.#retryLater();
      throw error;
    }
  }

  /** Makes a last attempt, and rejects if anything is left unstored. */
  close(): Promise<void> {
    this.#closed = true;
    this.#retry?.unsubscribe();
    return this.#flush();
  }

  async #send(changes: readonly Change[]): Promise<boolean> {
    const outdated = changes.flatMap((change) => this.#facts.get(idOf(change)) ?? []);
    const written = await this.#store.write(this.#account, changes);
    if (!written) return false;
    for (const fact of outdated) {
      if (this.#facts.get(idOf(fact)) === fact) this.#facts.delete(idOf(fact));
    }
    return true;
  }

  async #flush(): Promise<void> {
    while (this.#overwrites.size > 0) await Promise.allSettled(this.#overwrites);
    if (this.#facts.size > 0) await this.#send([...this.#facts.values()]);
  }

  #retryLater(): void {
    if (this.#closed) return;
    this.#retry ??= this.#scheduler.schedule(() => {
      this.#retry = undefined;
      this.#flush().catch(() => this.#retryLater());
    }, RETRY_MS);
  }
}

import type { Logger } from "@underway/core";
import type { SchedulerLike, Subscription } from "rxjs";
import type { CheckpointStore, Resumable } from "./checkpoint.ts";

const RETRY_MS = 1000;
/** Records lapse, so those of a run that waits for days are written again this often. */
export const RENEW_MS = 86_400_000;

type Part = keyof Resumable;

interface SaverOptions {
  readonly store: CheckpointStore;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  /** The parts as they are now. */
  readonly read: () => Resumable;
}

/** Saves the changed parts of a `Resumable`, one write at a time, until the store takes them. */
export class CheckpointSaver {
  readonly #options: SaverOptions;
  readonly #changed = new Set<Part>();
  #waiters: (() => void)[] = [];
  #required: Promise<void> | undefined;
  #last: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;
  #retry: Subscription | undefined;
  #renewal: Subscription | undefined;
  #hasSaved = false;
  #isFailing = false;
  #isClosed = false;

  constructor(options: SaverOptions) {
    this.#options = options;
  }

  get hasSaved(): boolean {
    return this.#hasSaved;
  }

  /** Resolves when all that has changed so far has been offered to the store once. */
  get offered(): Promise<void> {
    return this.#last;
  }

  /** Resolves after one attempt. If that fails, more follow. */
  save(...parts: readonly Part[]): Promise<void> {
    if (this.#isClosed) return this.#last;
    for (const part of parts) this.#changed.add(part);
    this.#next ??= this.#last = this.#last.then(() => this.#write());
    return this.#next;
  }

  /** Saves a change that `flush` must wait for. */
  require(...parts: readonly Part[]): void {
    if (this.#isClosed) return;
    this.#required = new Promise((resolve) => this.#waiters.push(resolve));
    void this.save(...parts);
  }

  /** Resolves to `true` once every required change is stored, or to `false` if it is closed first. */
  async flush(): Promise<boolean> {
    await this.#required;
    return !this.#isClosed;
  }

  /** A write that has been asked for is still made, once. */
  close(): void {
    this.#isClosed = true;
    this.#retry?.unsubscribe();
    this.#renewal?.unsubscribe();
    for (const resolve of this.#waiters) resolve();
  }

  async #write(): Promise<void> {
    const { store, scheduler, logger, read } = this.#options;
    const [parts, waiters] = [[...this.#changed], [...this.#waiters]];
    this.#next = undefined;
    this.#changed.clear();
    this.#retry?.unsubscribe();
    try {
      const whole = read();
      await store.save(Object.fromEntries(parts.map((part) => [part, whole[part]])));
    } catch (error) {
      for (const part of parts) this.#changed.add(part);
      if (this.#isClosed) return;
      if (!this.#isFailing) logger.error({ error }, "A checkpoint could not be stored yet");
      this.#isFailing = true;
      this.#retry = scheduler.schedule(() => void this.save(), RETRY_MS);
      return;
    }
    this.#hasSaved = true;
    this.#isFailing = false;
    this.#waiters = this.#waiters.slice(waiters.length);
    for (const resolve of waiters) resolve();
    if (this.#isClosed || (this.#renewal && !this.#renewal.closed)) return;
    this.#renewal = scheduler.schedule(() => {
      this.#renewal = undefined;
      void this.save("request", "checkpoint", "since");
    }, RENEW_MS);
  }
}

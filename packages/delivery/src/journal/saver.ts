import { coalesce, type Logger, type RunState } from "@underway/core";
import type { Observable, SchedulerLike, Subscription } from "rxjs";
import type { Journal, RunRecord } from "./journal.ts";

const SAVE_INTERVAL_MS = 1000;

/** Saves a run's record one at a time, merging the requests that come meanwhile into one. */
export class JournalSaver {
  readonly #journal: Journal;
  readonly #record: () => RunRecord;
  readonly #logger: Logger;
  #last: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;
  #closed = false;
  #failed = false;

  constructor(journal: Journal, record: () => RunRecord, logger: Logger) {
    this.#journal = journal;
    this.#record = record;
    this.#logger = logger;
  }

  /** Resolves once a record made after this call has been saved, or could not be. */
  readonly save = (): Promise<void> => {
    if (this.#closed) return this.#last;
    this.#next ??= this.#last = this.#last.then(() => this.#write());
    return this.#next;
  };

  /** Saves now and then, and at the end: text that no write has shown must outlive a crash too. */
  follow(state$: Observable<RunState>, scheduler: SchedulerLike): Subscription {
    const save = (): void => void this.save();
    return state$
      .pipe(coalesce(SAVE_INTERVAL_MS, { scheduler }))
      .subscribe({ next: save, complete: save });
  }

  /** Saves for the last time. */
  close(): Promise<void> {
    const saved = this.save();
    this.#closed = true;
    return saved;
  }

  async #write(): Promise<void> {
    this.#next = undefined;
    try {
      await this.#journal.save(this.#record());
    } catch (error) {
      if (!this.#failed)
        this.#logger.error({ error }, "A run could not be saved, so a restart could not finish it");
      this.#failed = true;
    }
  }
}

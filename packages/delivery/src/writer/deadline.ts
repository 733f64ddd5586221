import type { SchedulerLike, Subscription } from "rxjs";

/** After the end, delivery is given up once nothing could be written for this long. */
const DELIVERY_DEADLINE_MS = 600_000;

/** The time at which an ended run stops trying to reach its chat. */
export class Deadline {
  readonly #scheduler: SchedulerLike;
  readonly #now: () => number;
  readonly #onPassed: () => void;
  #running: { readonly at: number; readonly timer: Subscription } | undefined;

  constructor(scheduler: SchedulerLike, now: () => number, onPassed: () => void) {
    this.#scheduler = scheduler;
    this.#now = now;
    this.#onPassed = onPassed;
  }

  get at(): number {
    return this.#running?.at ?? Infinity;
  }

  start(): void {
    this.cancel();
    this.#running = {
      at: this.#now() + DELIVERY_DEADLINE_MS,
      timer: this.#scheduler.schedule(this.#onPassed, DELIVERY_DEADLINE_MS),
    };
  }

  /** Starts it afresh, if it is running. */
  extend(): void {
    if (this.#running) this.start();
  }

  cancel(): void {
    this.#running?.timer.unsubscribe();
    this.#running = undefined;
  }
}

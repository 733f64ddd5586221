import { asyncScheduler, type SchedulerLike } from "rxjs";

/** Starts at the date, and then advances steadily whatever is done to the system's clock. */
class MonotonicScheduler implements SchedulerLike {
  readonly #origin = Date.now() - performance.now();
  readonly now = (): number => Math.round(this.#origin + performance.now());
  readonly schedule: SchedulerLike["schedule"] = asyncScheduler.schedule.bind(asyncScheduler);
}

/**
 * Real time for measuring durations. RxJS's own schedulers read the date, so a wait or a rate limit
 * counted on them would last an hour longer if the system's clock were set back an hour.
 */
export function monotonicScheduler(): SchedulerLike {
  return new MonotonicScheduler();
}

/**
 * A scheduler whose `now()` is the date at this moment, for times that are stored. A scheduler
 * that was injected, such as a virtual clock, is its own date.
 */
export function fromDate(scheduler: SchedulerLike): SchedulerLike {
  return scheduler instanceof MonotonicScheduler ? new MonotonicScheduler() : scheduler;
}

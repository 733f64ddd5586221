import { firstValueFrom, fromEvent, merge, type SchedulerLike, timer } from "rxjs";

/** Resolves after `ms`, or as soon as `signal` has aborted. */
export async function pause(
  ms: number,
  scheduler: SchedulerLike,
  signal: AbortSignal,
): Promise<void> {
  if (!signal.aborted)
    await firstValueFrom(merge(timer(ms, scheduler), fromEvent(signal, "abort")));
}

import {
  firstValueFrom,
  fromEvent,
  merge,
  type Observable,
  of,
  type SchedulerLike,
  timer,
} from "rxjs";

/** Settles as `work` first does, or resolves to `undefined` as soon as `signal` has aborted. */
export function untilAborted<Value>(
  work: Promise<Value> | Observable<Value>,
  signal: AbortSignal,
): Promise<Value | undefined> {
  const aborted$ = signal.aborted ? of(undefined) : fromEvent(signal, "abort", () => undefined);
  return firstValueFrom(merge(work, aborted$));
}

/** Resolves after `ms`, or as soon as `signal` has aborted. */
export async function pause(
  ms: number,
  scheduler: SchedulerLike,
  signal: AbortSignal,
): Promise<void> {
  await untilAborted(timer(ms, scheduler), signal);
}

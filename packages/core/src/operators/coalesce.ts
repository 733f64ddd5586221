import {
  asyncScheduler,
  type MonoTypeOperatorFunction,
  Observable,
  type SchedulerLike,
  type Subscription,
} from "rxjs";

export interface CoalesceOptions<Value> {
  readonly scheduler?: SchedulerLike;
  /** Whether a value says nothing new after the last one that passed. By default, identity. */
  readonly isRepeat?: (value: Value, last: Value) => boolean;
  /** Whether a value must not wait for its turn. */
  readonly isUrgent?: (value: Value, last: Value) => boolean;
}

/**
 * Debouncing for a live display: the first change passes at once, later ones merge into at most
 * one per interval with the newest winning, the last is never lost, and a repeat never passes.
 * RxJS's own `debounceTime` would show nothing during a steady stream.
 */
export function coalesce<Value>(
  intervalMs: number,
  { scheduler = asyncScheduler, isRepeat, isUrgent }: CoalesceOptions<Value> = {},
): MonoTypeOperatorFunction<Value> {
  return (source) =>
    new Observable((subscriber) => {
      let last: { value: Value } | undefined;
      let waiting: { value: Value } | undefined;
      let pause: Subscription | undefined;

      const repeats = (value: Value): boolean =>
        last !== undefined && (isRepeat ?? Object.is)(value, last.value);
      const flush = (): void => {
        const next = waiting;
        pause?.unsubscribe();
        waiting = pause = undefined;
        if (!next || repeats(next.value)) return;
        last = next;
        pause = scheduler.schedule(flush, intervalMs);
        subscriber.next(next.value);
      };

      subscriber.add(
        source.subscribe({
          next(value) {
            waiting = { value };
            if (!pause || (last && isUrgent?.(value, last.value) && !repeats(value))) flush();
          },
          error(error: unknown) {
            flush();
            subscriber.error(error);
          },
          complete() {
            flush();
            subscriber.complete();
          },
        }),
      );
      return () => pause?.unsubscribe();
    });
}

import {
  type MonoTypeOperatorFunction,
  Observable,
  type SchedulerLike,
  type Subscription,
} from "rxjs";

/** Keeps the values that come during an interval. */
export interface Holder<Value> {
  /** Takes a value, and says whether all that is held must pass at once. */
  hold(value: Value): boolean;
  /** Gives up the values that are to pass now. */
  release(): readonly Value[];
}

/**
 * The timing that `coalesce` and `debounceEvents` share. A value passes at once and starts an
 * interval. Later ones are held until it is over, or until the source completes or fails.
 */
export function pace<Value>(
  intervalMs: number,
  scheduler: SchedulerLike,
  createHolder: () => Holder<Value>,
  startsInterval: (value: Value) => boolean = () => true,
): MonoTypeOperatorFunction<Value> {
  return (source) =>
    new Observable((subscriber) => {
      const holder = createHolder();
      // Newest first. A subscriber may feed the source, and what it sends must not overtake these.
      let passing: Value[] = [];
      let interval: Subscription | undefined;

      const flush = (): void => {
        const values = holder.release();
        interval?.unsubscribe();
        const last = values.at(-1) as Value;
        const waits = values.length > 0 && startsInterval(last);
        interval = waits ? scheduler.schedule(flush, intervalMs) : undefined;
        passing = values.toReversed().concat(passing);
        while (passing.length > 0) subscriber.next(passing.pop() as Value);
      };

      subscriber.add(
        source.subscribe({
          next(value) {
            if (holder.hold(value) || !interval) flush();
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
      return () => interval?.unsubscribe();
    });
}

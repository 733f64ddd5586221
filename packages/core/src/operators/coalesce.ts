import { asyncScheduler, type MonoTypeOperatorFunction, type SchedulerLike } from "rxjs";
import { pace } from "./pace.ts";

/** Options of `coalesce`. */
export interface CoalesceOptions<Value> {
  /** The source of time. By default the system's; pass a virtual one in tests. */
  readonly scheduler?: SchedulerLike;
  /** Whether to drop a value as equal to the last one that passed. By default `Object.is`. */
  readonly isRepeat?: (value: Value, last: Value) => boolean;
  /** Whether a value passes at once, without waiting for the interval to end. */
  readonly isUrgent?: (value: Value, last: Value) => boolean;
}

/**
 * Limits how often a display is redrawn. The first value passes at once, and then the newest of
 * each interval. The last value is never lost, and a repeat never passes. RxJS's `debounceTime`
 * would show nothing during a steady stream.
 *
 * Use it on snapshots such as `RunState`, never on events: it drops the values in between, so a
 * stream of `text_delta` events would lose words. For events there is `debounceEvents`.
 */
export function coalesce<Value>(
  intervalMs: number,
  { scheduler = asyncScheduler, isRepeat, isUrgent }: CoalesceOptions<Value> = {},
): MonoTypeOperatorFunction<Value> {
  return pace(intervalMs, scheduler, () => {
    let last: { value: Value } | undefined;
    let waiting: { value: Value } | undefined;
    const repeats = (value: Value): boolean =>
      last !== undefined && (isRepeat ?? Object.is)(value, last.value);
    return {
      hold(value) {
        waiting = { value };
        return last !== undefined && isUrgent?.(value, last.value) === true && !repeats(value);
      },
      release() {
        const next = waiting;
        waiting = undefined;
        if (!next || repeats(next.value)) return [];
        last = next;
        return [next.value];
      },
    };
  });
}

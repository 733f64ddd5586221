import {
  asyncScheduler,
  type MonoTypeOperatorFunction,
  Observable,
  type SchedulerLike,
  type Subscription,
} from "rxjs";
import type { ProgressSettings } from "../settings.ts";
import type { RunState } from "../state/state.ts";
import { nextViewChangeAt } from "../view/clock.ts";

/**
 * Emits the latest state again whenever time alone changes its view: at each heartbeat, and when
 * reasoning has lasted long enough to show. Put it before `view` in a display of your own.
 * Heartbeats are timed from the run's start, and stop at its end.
 */
export function heartbeat(
  progress: ProgressSettings,
  scheduler: SchedulerLike = asyncScheduler,
): MonoTypeOperatorFunction<RunState> {
  return (source) =>
    new Observable((subscriber) => {
      let latest: RunState;
      let dueAt = Infinity;
      let timer: Subscription | undefined;

      const emit = (state: RunState): void => {
        latest = state;
        const now = scheduler.now();
        const next = nextViewChangeAt(state, progress, now);
        if (next !== dueAt) {
          dueAt = next;
          timer?.unsubscribe();
          timer = next === Infinity ? undefined : scheduler.schedule(tick, next - now);
        }
        subscriber.next(state);
      };
      const tick = (): void => {
        // A real timer may fire just before its time, and must then be set again.
        dueAt = Infinity;
        emit(latest);
      };

      subscriber.add(
        source.subscribe({
          next: emit,
          error: (error: unknown) => subscriber.error(error),
          complete: () => subscriber.complete(),
        }),
      );
      return () => timer?.unsubscribe();
    });
}

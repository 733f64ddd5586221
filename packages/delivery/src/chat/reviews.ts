import { coalesce, type RunState } from "@underway/core";
import { groupBy, mergeMap, type MonoTypeOperatorFunction, pipe, type SchedulerLike } from "rxjs";

/** However fast events come, a run's view is looked at no more often than this. */
const REVIEW_INTERVAL_MS = 100;
/** A view is a pass over the whole run, so that of a long run is looked at less often. */
const LONG_RUN = { items: 1000, intervalMs: 1000 };

/** Passes the states after which a run's writer should look at its view again. */
export function whenWorthReviewing(scheduler: SchedulerLike): MonoTypeOperatorFunction<RunState> {
  // A heartbeat repeats the state, and changes its view.
  const options = { scheduler, isRepeat: () => false };
  return pipe(
    groupBy(({ entries, agents }) => entries.length + agents.length > LONG_RUN.items),
    mergeMap((state$) =>
      state$.pipe(
        state$.key
          ? coalesce(LONG_RUN.intervalMs, { ...options, isUrgent: promptsDiffer })
          : coalesce(REVIEW_INTERVAL_MS, { ...options, isUrgent: entriesDiffer }),
      ),
    ),
  );
}

function entriesDiffer(state: RunState, earlier: RunState): boolean {
  return state.entries.length !== earlier.entries.length;
}

export function promptsDiffer(state: RunState, earlier: RunState): boolean {
  return state.entries.some(
    (entry, key) =>
      entry !== earlier.entries[key] && (entry.kind === "approval" || entry.kind === "question"),
  );
}

import { coalesce, type RunState } from "@underway/core";
import { memoize } from "@underway/core/internal";
import type { Entry } from "@underway/core/state";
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

/** A long run asks this at every event, so it passes over the entries that cannot be prompts. */
export function promptsDiffer({ entries }: RunState, { entries: earlier }: RunState): boolean {
  return (
    promptIndexes(earlier).some((index) => entries[index] !== earlier[index]) ||
    entries.slice(earlier.length).some(isPrompt)
  );
}

const promptIndexes = memoize((entries: readonly Entry[]): number[] => {
  const indexes: number[] = [];
  entries.forEach((entry, index) => isPrompt(entry) && indexes.push(index));
  return indexes;
});

function isPrompt({ kind }: Entry): boolean {
  return kind === "approval" || kind === "question";
}

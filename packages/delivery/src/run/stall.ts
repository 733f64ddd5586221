import type { AgentEvent, RunState } from "@underway/core";
import { silentSince } from "@underway/core/internal";
import { isOpenPrompt } from "@underway/core/state";
import { Observable, type OperatorFunction, type SchedulerLike } from "rxjs";

/**
 * Emits a failure once the agent has been silent for `limitMs`. Time spent waiting for a person does
 * not count, nor does time while `isHeld`, as when the run waits for a place.
 */
export function whenStalled(
  limitMs: number,
  scheduler: SchedulerLike,
  isHeld: () => boolean,
): OperatorFunction<RunState, AgentEvent> {
  const error = {
    kind: "timeout",
    message: `The agent sent nothing for ${limitMs} ms (stallTimeoutMs)`,
  };
  return (source) =>
    new Observable((subscriber) => {
      let latest: RunState;
      // One timer that looks at the latest state, because setting one per event would be costly.
      subscriber.add(
        scheduler.schedule(function () {
          const silentMs =
            isHeld() || latest.entries.some(isOpenPrompt)
              ? 0
              : scheduler.now() - silentSince(latest);
          if (silentMs < limitMs) this.schedule(undefined, limitMs - Math.max(silentMs, 0));
          else subscriber.next({ type: "run_end", outcome: "failed", error });
        }, limitMs),
      );
      return source.subscribe({
        next: (state) => (latest = state),
        complete: () => subscriber.complete(),
      });
    });
}

import { asyncScheduler, type MonoTypeOperatorFunction, type SchedulerLike } from "rxjs";
import type { AgentEvent } from "../events.ts";
import { isMergeable, merged } from "./merge.ts";
import { pace } from "./pace.ts";

/** Options of `debounceEvents`. */
export interface DebounceEventsOptions {
  /** The source of time. By default the system's; pass a virtual one in tests. */
  readonly scheduler?: SchedulerLike;
}

/**
 * Makes a busy stream of events quieter, and loses nothing: the events out reduce to the same state
 * as those in. The first delta or update passes at once, and those of each following interval are
 * merged. Any other event, such as a call's start, a prompt or the ending, passes at once, after
 * all that came before it.
 */
export function debounceEvents(
  intervalMs: number,
  { scheduler = asyncScheduler }: DebounceEventsOptions = {},
): MonoTypeOperatorFunction<AgentEvent> {
  return pace(
    intervalMs,
    scheduler,
    () => {
      const held: AgentEvent[] = [];
      return {
        hold(event) {
          const at = held.findLastIndex((earlier) => !areUpdatesOfTwoCalls(earlier, event));
          const both = held[at] && merged(held[at], event);
          if (both) held[at] = both;
          else held.push(event);
          return !isMergeable(event);
        },
        release: () => held.splice(0),
      };
    },
    isMergeable,
  );
}

/** Calls that run side by side take turns to report, and each one's updates still merge. */
function areUpdatesOfTwoCalls(a: AgentEvent, b: AgentEvent): boolean {
  return a.type === "tool_execution_update" && b.type === a.type && a.callId !== b.callId;
}

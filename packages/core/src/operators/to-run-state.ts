import { asyncScheduler, defer, type OperatorFunction, scan, type SchedulerLike } from "rxjs";
import type { AgentEvent } from "../events.ts";
import { reduce } from "../state/reduce.ts";
import { initialState, type RunState } from "../state/state.ts";

/** Options of `toRunState`. */
export interface ToRunStateOptions {
  /** The state's `runId`. By default "run". */
  readonly runId?: string;
  /** The source of time. By default the system's; pass a virtual one in tests. */
  readonly scheduler?: SchedulerLike;
  /** Told why an event changed nothing, as when it updates a call that has ended. */
  readonly onSkip?: (reason: string) => void;
}

/**
 * Turns events into the run's state after each, with the reducer that the chats use. The run starts
 * when you subscribe. Secrets and reasoning tags are still in the state.
 */
export function toRunState({
  runId = "run",
  scheduler = asyncScheduler,
  onSkip,
}: ToRunStateOptions = {}): OperatorFunction<AgentEvent, RunState> {
  const next = (state: RunState, event: AgentEvent): RunState =>
    reduce(state, event, scheduler.now(), onSkip);
  return (source) => defer(() => source.pipe(scan(next, initialState(runId, scheduler.now()))));
}

import { defer, from, isObservable, mergeMap, Observable } from "rxjs";
import type { AgentStream } from "../agent.ts";
import { isAbort } from "../classify-error.ts";
import type { AgentEvent } from "../events.ts";
import { toFailure } from "../failure.ts";

const AFTER_END = "after run_end, which a reader sends too. To chain readers, use runStep";

/**
 * Calls an agent and observes what it returns, which from an `async` function is a promise.
 *
 * With `onSkip`, a generator that has completed its run is read once more, and anything that it
 * still had to send is reported. Otherwise the rest of its work would vanish without a trace.
 */
export function observeAgent(
  open: () => AgentStream | PromiseLike<AgentStream>,
  onSkip?: (reason: string) => void,
): Observable<AgentEvent> {
  const observe = (stream: AgentStream): Observable<AgentEvent> =>
    onSkip && !isObservable(stream) && Symbol.asyncIterator in Object(stream)
      ? readPastEnd(stream, onSkip)
      : from(stream);
  return defer(() => {
    const output = open();
    return isPromise(output) ? from(output).pipe(mergeMap(observe)) : observe(output);
  });
}

export function isPromise(output: unknown): output is PromiseLike<AgentStream> {
  return "then" in Object(output);
}

function readPastEnd(
  events: AsyncIterable<AgentEvent>,
  onSkip: (reason: string) => void,
): Observable<AgentEvent> {
  return new Observable((subscriber) => {
    let hasCompleted = false;
    async function read(): Promise<void> {
      for await (const event of events) {
        if (hasCompleted) return onSkip(`it came ${AFTER_END}`);
        const wasOpen = !subscriber.closed;
        subscriber.next(event);
        hasCompleted = wasOpen && subscriber.closed && completesRun(event);
        if (subscriber.closed && !hasCompleted) return;
      }
      subscriber.complete();
    }
    read().catch((error: unknown) => {
      if (!hasCompleted) subscriber.error(error);
      else if (!isAbort(error)) onSkip(`"${toFailure(error).message}" was thrown ${AFTER_END}`);
    });
  });
}

/** The event has not been checked yet, so it may be anything. */
function completesRun(event: AgentEvent | undefined): boolean {
  return event?.type === "run_end" && event.outcome === "completed";
}

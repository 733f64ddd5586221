import { catchError, defer, endWith, filter, map, type Observable, of, takeWhile } from "rxjs";
import { z } from "zod";
import type { AgentStream } from "../agent.ts";
import { type AgentEvent, agentEventSchema } from "../events.ts";
import { toFailure } from "../failure.ts";

/**
 * Any agent's output as a well-behaved stream: every event is valid, and the last is the run's one
 * `run_end`. A source that just completes has completed, and one that throws has failed.
 * Whatever is not an event is reported to `onSkip`.
 */
export function eventStream(
  open: () => AgentStream,
  onSkip?: (reason: string) => void,
): Observable<AgentEvent> {
  return defer(open).pipe(
    map((value: unknown) => {
      const parsed = agentEventSchema.safeParse(value);
      if (!parsed.success) onSkip?.(z.prettifyError(parsed.error));
      return parsed.data;
    }),
    filter((event) => event !== undefined),
    endWith<AgentEvent, [AgentEvent]>({ type: "run_end", outcome: "completed" }),
    catchError((error: unknown) => {
      const meta = error instanceof Error ? { stack: error.stack } : undefined;
      return of<AgentEvent>({ type: "run_end", outcome: "failed", error: toFailure(error), meta });
    }),
    takeWhile((event) => event.type !== "run_end" || event.agentId !== undefined, true),
  );
}

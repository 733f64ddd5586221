import { catchError, defer, endWith, filter, map, type Observable, of, takeWhile } from "rxjs";
import { z } from "zod";
import type { AgentStream } from "../agent.ts";
import { type AgentEvent, agentEventSchema } from "../events.ts";
import { toFailure } from "../failure.ts";

/** A `run_end` that does not claim success. Skipping a malformed one would turn it into one. */
const badEndingSchema = z.object({
  type: z.literal("run_end"),
  agentId: z.null().optional(),
  outcome: z.string().refine((outcome) => outcome !== "completed"),
});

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
    map((value: unknown): AgentEvent | undefined => {
      const parsed = agentEventSchema.safeParse(value);
      if (parsed.success) return parsed.data;
      const reason = z.prettifyError(parsed.error);
      if (badEndingSchema.safeParse(value).success) {
        const error = { kind: "protocol", message: `Its run_end is not valid: ${reason}` };
        return { type: "run_end", outcome: "failed", error };
      }
      onSkip?.(reason);
      return undefined;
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

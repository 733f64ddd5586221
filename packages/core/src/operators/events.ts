import { catchError, endWith, filter, map, type Observable, of, takeWhile } from "rxjs";
import { z } from "zod";
import type { AgentStream } from "../agent.ts";
import { failureOfThrow } from "../classify-error.ts";
import { agentEventSchema } from "../event-schema.ts";
import type { AgentEvent } from "../events.ts";
import { observeAgent } from "./observe.ts";

/**
 * Matches a malformed `run_end` that reports no success. If it were skipped, the run would
 * complete.
 */
const badEndingSchema = z.object({
  type: z.literal("run_end"),
  agentId: z.null().optional(),
  outcome: z.string().refine((outcome) => outcome !== "completed"),
});

/**
 * Turns any agent's output into an observable of valid events that ends with exactly one `run_end`.
 * Use it to run an agent without a channel, as in `eventStream(() => agent(request, context))`.
 *
 * A source that ends has completed, and one that throws has failed. A value that is not a valid
 * event is dropped and reported to `onSkip`, as is what a generator sends after completing its run.
 */
export function eventStream(
  open: () => AgentStream | PromiseLike<AgentStream>,
  onSkip?: (reason: string) => void,
): Observable<AgentEvent> {
  return observeAgent(open, onSkip).pipe(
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
      return of<AgentEvent>({
        type: "run_end",
        outcome: "failed",
        error: failureOfThrow(error),
        meta,
      });
    }),
    takeWhile((event) => event.type !== "run_end" || event.agentId !== undefined, true),
  );
}

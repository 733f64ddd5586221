import type { Agent, AgentContext, AgentEvent, AgentRequest, Logger } from "@underway/core";
import { observeAgent } from "@underway/core/internal";
import type { Observable } from "rxjs";

/** Calls an agent from inside an observable, as the run's controller would have called it. */
export function callAgent(
  agent: Agent,
  request: AgentRequest,
  context: AgentContext,
  logger: Logger,
): Observable<AgentEvent> {
  return observeAgent(
    () => agent(request, context),
    (reason) => logger.warn({ runId: context.runId }, `Skipped an event: ${reason}`),
  );
}

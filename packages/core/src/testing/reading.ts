import { NEVER } from "rxjs";
import type { AgentContext, ConfirmRequest } from "../agent.ts";
import type { AgentEvent } from "../events.ts";
import { answerOf } from "../state/queries.ts";
import { play } from "./story.ts";

/**
 * Reads a run as its controller would. `decide` stands for the approver: `true` approves, text
 * denies with that feedback, and `"stop"` presses Stop.
 */
export async function readRun(
  open: (context: AgentContext) => AsyncIterable<AgentEvent>,
  decide: (call: ConfirmRequest) => true | string = () => true,
) {
  const events: AgentEvent[] = [];
  const stop = new AbortController();
  async function confirm({ onFeedback, callId = `own-${events.length}`, ...call }: ConfirmRequest) {
    events.push({ ...call, type: "approval_request", callId });
    const said = decide({ ...call, callId });
    events.push({ type: "approval_resolved", callId, decision: said === true ? "allow" : "deny" });
    if (said === "stop") stop.abort();
    else if (said !== true) onFeedback?.(said);
    return said === true;
  }
  const context = { runId: "run1", signal: stop.signal, confirm, replies$: NEVER };
  for await (const event of open(context as unknown as AgentContext)) {
    events.push(event);
    if (event.type === "run_end" && event.agentId === undefined) break;
  }
  const { state, skipped } = play(events);
  const calls = state.entries.flatMap((it) =>
    it.kind === "tool" ? [`${it.toolName} ${it.status}${it.agentId ? " (sub-agent)" : ""}`] : [],
  );
  return { state, skipped, calls, answer: answerOf(state), end: state.end };
}

export async function* streamOf<Item>(items: readonly (Item | Error)[]): AsyncGenerator<Item> {
  for (const item of items) {
    if (item instanceof Error) throw item;
    yield item;
  }
}

/** Approves the refund of order 1, and denies any other. */
export const onlyFirst = ({ args }: ConfirmRequest): true | string =>
  Object(args).order === "1" || "Offer a voucher";

import type { AgentEvent, EventOf } from "../events.ts";
import { toFailure } from "../failure.ts";
import { hintIn, isRefusal } from "../failure-hints.ts";
import { endAgent, recordReport, startAgent } from "./agents.ts";
import { append, findEntry, replace } from "./entries.ts";
import { isActive, isOpenPrompt } from "./queries.ts";
import { type Entry, type RunState, withTimes } from "./state.ts";
import { closePassage, endReasoning, writeReasoning, writeText } from "./text.ts";
import {
  endTool,
  requestApproval,
  resolveApproval,
  startTool,
  type StateOrReason,
  updateTool,
} from "./tools.ts";

/**
 * Returns the state after one more event, which came at `now`. Use it with `initialState` to follow
 * a run yourself.
 *
 * An event that does not fit, such as an update of a finished call or anything after `run_end`,
 * changes nothing and is reported to `onSkip`.
 */
export function reduce(
  state: RunState,
  event: AgentEvent,
  now: number,
  onSkip?: (reason: string) => void,
): RunState {
  const next = state.end ? "the run has already ended" : apply(state, event, now);
  if (typeof next === "string") {
    onSkip?.(next);
    return state;
  }
  const { type } = event;
  const isWords = type === "text_delta" || type === "text_replace" || type === "thinking_delta";
  return withTimes(next, now, isWords ? next.progressAt : now);
}

function apply(state: RunState, event: AgentEvent, now: number): StateOrReason {
  const fromSubAgent = event.agentId !== undefined;
  switch (event.type) {
    case "run_start":
      return state;
    case "text_delta":
      // Some models send an empty chunk beside each one of reasoning.
      if (event.text === "") return state;
      return fromSubAgent ? state : writeText(endReasoning(state, now), event);
    case "text_replace":
      return fromSubAgent ? state : writeText(endReasoning(state, now), event);
    case "thinking_delta":
      return fromSubAgent ? state : writeReasoning(state, event.text, now);
    case "tool_execution_start":
      return startTool(endReasoning(state, now), event, now);
    case "tool_execution_update":
      return updateTool(state, event, now);
    case "tool_execution_end":
      return endTool(state, event, now);
    case "approval_request":
      return requestApproval(endReasoning(state, now), event, now);
    case "approval_resolved":
      return resolveApproval(state, event, now);
    case "question":
      return ask(endReasoning(state, now), event);
    case "question_answered":
      return answer(state, event);
    case "agent_update":
      return recordReport(awaitRetry(state, event.retryInMs, now), event);
    case "plan_update":
      return fromSubAgent
        ? state
        : {
            ...closePassage(state),
            plan: event.steps,
            hasPlanned: state.hasPlanned === true || event.steps.length > 0,
          };
    case "subagent_start":
      return startAgent(state, event);
    case "subagent_end":
      return endAgent(state, event.agentId, event.status);
    case "file": {
      const { name, mediaType, data, url } = event;
      return append(closePassage(state), { kind: "file", name, mediaType, data, url });
    }
    case "usage":
      return addUsage(state, event);
    case "run_end":
      return event.agentId === undefined
        ? end(endReasoning(state, now), event, now)
        : endAgent(state, event.agentId, event.outcome);
    default:
      return `its type "${String((event satisfies never as AgentEvent).type)}" is unknown`;
  }
}

function ask(
  state: RunState,
  { questionId, text, options = [] }: EventOf<"question">,
): StateOrReason {
  if (findEntry(state, "question", (it) => it.questionId === questionId && isOpenPrompt(it))) {
    return `question "${questionId}" is already open`;
  }
  return append(closePassage(state), { kind: "question", questionId, text, options });
}

function answer(state: RunState, event: EventOf<"question_answered">): StateOrReason {
  const { questionId } = event;
  const open = findEntry(
    state,
    "question",
    (it) => it.questionId === questionId && isOpenPrompt(it),
  );
  if (!open) return `question "${questionId}" is not open`;
  return replace(state, open.index, { ...open.entry, answer: event.answer });
}

function addUsage(state: RunState, event: EventOf<"usage">): RunState {
  const usage = {
    inputTokens: state.usage.inputTokens + (event.inputTokens ?? 0),
    outputTokens: state.usage.outputTokens + (event.outputTokens ?? 0),
    costUsd: state.usage.costUsd + (event.costUsd ?? 0),
  };
  return { ...state, usage };
}

/** Sub-agents may wait side by side, so the wait that ends last counts. */
function awaitRetry(state: RunState, ms: number | undefined, now: number): RunState {
  if (ms === undefined) return state;
  return { ...endReasoning(state, now), retryAt: Math.max(now + ms, state.retryAt ?? now) };
}

function end(state: RunState, event: EventOf<"run_end">, now: number): RunState {
  const error = event.error === undefined ? undefined : toFailure(event.error);
  const hint =
    error?.hint ??
    event.hint ??
    (error && isRefusal(error.kind) ? hintIn(error.message) : undefined);
  return {
    ...closePassage(state),
    entries: state.entries.map((entry) => close(entry, now)),
    agents: state.agents.map((agent) =>
      agent.status === "executing" ? { ...agent, status: "cancelled" } : agent,
    ),
    end: { outcome: event.outcome, at: now, error, silent: event.silent, hint },
  };
}

function close(entry: Entry, now: number): Entry {
  if (entry.kind === "tool" && isActive(entry)) {
    const status = entry.policy?.action === "block" ? "blocked" : "cancelled";
    return { ...entry, status, endedAt: now };
  }
  if (!isOpenPrompt(entry)) return entry;
  return entry.kind === "approval" ? { ...entry, decision: "withdrawn" } : { ...entry, answer: "" };
}

/**
 * A change that a reader makes and the agent is not told of: a first press of Approve, or Dismiss.
 */
export type Mark =
  | { readonly armed: boolean; readonly always?: boolean }
  | { readonly dismissed: true };

/** Applies a reader's change to the entry at `index`. An entry of the wrong kind is left alone. */
export function mark(state: RunState, index: number, change: Mark): RunState {
  const entry = state.entries[index];
  const fits = entry?.kind === ("armed" in change ? "approval" : "tool");
  return entry && fits ? replace(state, index, { ...entry, ...change }) : state;
}

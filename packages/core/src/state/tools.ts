import { isAllowed } from "../agent.ts";
import type { Decision, EventOf } from "../events.ts";
import { toFailure } from "../failure.ts";
import { changedFiles } from "./changes.ts";
import { append, findCall, findEntry, replace } from "./entries.ts";
import { isActive, isOpenPrompt } from "./queries.ts";
import type { RunState, ToolExecutionInfo } from "./state.ts";
import { closePassage } from "./text.ts";

/** The new state, or the reason why the event makes no sense in this one. */
export type StateOrReason = RunState | string;

/** Only the end of a tool's live output is ever shown, so only this much of it is kept. */
const MAX_OUTPUT_CHARS = 16_000;

type Change = (tool: ToolExecutionInfo) => Partial<ToolExecutionInfo>;

interface CallEvent {
  readonly callId: string;
  readonly toolName?: string;
  readonly agentId?: string;
}

/**
 * A copy of the call with these fields. A spread would give each copy a hidden class of its own in
 * V8, which makes every later pass over a long run about ten times slower.
 */
export function changedCall(
  tool: ToolExecutionInfo,
  change: Partial<ToolExecutionInfo>,
): ToolExecutionInfo {
  return Object.assign({}, tool, change);
}

/** Applies a change to an open call, and creates the call if no event has named it yet. */
function changeCall(state: RunState, event: CallEvent, now: number, change: Change): StateOrReason {
  const { callId, toolName = callId, agentId } = event;
  const found = findCall(state, callId);
  if (found) {
    if (!isActive(found.entry)) return `call "${callId}" has already ended`;
    return replace(state, found.index, changedCall(found.entry, change(found.entry)));
  }
  const tool = {
    kind: "tool",
    callId,
    toolName,
    agentId,
    status: "pending",
    startedAt: now,
  } as const;
  return append(
    agentId === undefined ? closePassage(state) : state,
    changedCall(tool, change(tool)),
  );
}

function execute(tool: ToolExecutionInfo, now: number): Partial<ToolExecutionInfo> {
  return tool.status === "pending" ? { status: "executing", startedAt: now } : {};
}

/** A repeated start fills in what the first one lacked. */
export function startTool(
  state: RunState,
  event: EventOf<"tool_execution_start">,
  now: number,
): StateOrReason {
  const { policy } = event;
  const waits = event.pending === true || policy?.action === "block";
  return changeCall(state, event, now, (tool) => ({
    toolName: event.toolName,
    args: event.args ?? tool.args,
    title: event.title ?? tool.title,
    stage: event.stage ?? tool.stage,
    policy: policy ?? tool.policy,
    ...(waits ? {} : execute(tool, now)),
  }));
}

export function updateTool(
  state: RunState,
  event: EventOf<"tool_execution_update">,
  now: number,
): StateOrReason {
  return changeCall(state, event, now, (tool) => ({
    message: event.message ?? tool.message,
    progress: event.progress ?? tool.progress,
    total: event.total ?? tool.total,
    args: event.args ?? tool.args,
    output: event.output ? endOf((tool.output ?? "") + event.output) : tool.output,
    ...execute(tool, now),
  }));
}

/**
 * The end of the output, cut between words: half of a secret could not be recognised and masked.
 * The cut is the same however the output came in chunks.
 */
function endOf(output: string): string {
  if (output.length <= MAX_OUTPUT_CHARS) return output;
  return output.slice(-MAX_OUTPUT_CHARS).replace(/^\S{0,512}(?=\s)/, "");
}

export function endTool(
  state: RunState,
  event: EventOf<"tool_execution_end">,
  now: number,
): StateOrReason {
  // A refusal has ended the call already, and most agents then report its end as well.
  const { decision } = findCall(state, event.callId)?.entry ?? {};
  if (decision !== undefined && !isAllowed(decision)) return state;
  const error = event.error === undefined ? undefined : toFailure(event.error).message;
  const status = event.status ?? (error === undefined ? "success" : "failed");
  let wasConfirming = false;
  const next = changeCall(state, event, now, (tool) => {
    wasConfirming = tool.status === "confirming";
    const changes = event.changes && changedFiles(event.changes);
    return { status, result: event.result, error, changes, command: event.command, endedAt: now };
  });
  if (typeof next === "string" || !wasConfirming) return next;
  const open = findOpenApproval(next, event.callId);
  return open ? replace(next, open.index, { ...open.entry, decision: "withdrawn" }) : next;
}

function findOpenApproval(
  state: RunState,
  callId: string,
): ReturnType<typeof findEntry<"approval">> {
  return findEntry(state, "approval", (it) => it.callId === callId && isOpenPrompt(it));
}

export function requestApproval(
  state: RunState,
  event: EventOf<"approval_request">,
  now: number,
): StateOrReason {
  const { callId, toolName, action, reason, checks, scope, once, risk = "high" } = event;
  if (findOpenApproval(state, callId)) return `call "${callId}" already waits for approval`;
  const args = event.args ?? findCall(state, callId)?.entry.args;
  const next = changeCall(state, event, now, (tool) => ({
    status: "confirming",
    args,
    policy: tool.policy ?? { action: "confirm", risk, reason, checks },
  }));
  if (typeof next === "string") return next;
  return append(closePassage(next), {
    kind: "approval",
    callId,
    toolName,
    args,
    action,
    risk,
    reason,
    checks,
    scope,
    once,
  });
}

export function resolveApproval(
  state: RunState,
  event: EventOf<"approval_resolved">,
  now: number,
): StateOrReason {
  const { callId, decision, by, feedback } = event;
  const open = findOpenApproval(state, callId);
  if (!open) return `call "${callId}" does not wait for approval`;
  const next = replace(state, open.index, { ...open.entry, decision, by, feedback });
  return changeCall(noteDecision(next, callId, decision, by), event, now, () =>
    isAllowed(decision)
      ? { status: "executing", startedAt: now }
      : { status: "cancelled", endedAt: now },
  );
}

/** Notes on a call how it was decided, and by whom. */
export function noteDecision(
  state: RunState,
  callId: string,
  decision: Decision,
  decidedBy: string | undefined,
): RunState {
  const found = findCall(state, callId);
  return found
    ? replace(state, found.index, changedCall(found.entry, { decision, decidedBy }))
    : state;
}

import type { AgentEvent } from "../events.ts";
import { type EntryOf, findCall } from "./entries.ts";
import { isActive } from "./queries.ts";
import type { Approval, Entry, Question, RunState, SubAgent, ToolExecutionInfo } from "./state.ts";

/** How much of the later output is searched for in the earlier one, to find where they overlap. */
const ANCHOR_CHARS = 32;

/** A tool call, with those of its approvals that changed between the two states. */
interface Call {
  readonly tool: ToolExecutionInfo;
  readonly approvals: readonly Approval[];
}

/**
 * The events that turn one state of a run into a later one. Use it to forward a run to another
 * program. Pass states whose secrets are already masked, since this masks nothing.
 *
 * Reducing the events reproduces all that the agent sent, but not times or a reader's marks. A
 * passage's `segment` is its index.
 */
export function eventsBetween(earlier: RunState, later: RunState): AgentEvent[] {
  if (earlier.end) return [];
  const agents = later.agents.map((agent, index) => [earlier.agents[index], agent] as const);
  return [
    ...reportEvents(earlier, later),
    ...retryEvents(earlier, later),
    ...(same(earlier.plan, later.plan)
      ? []
      : [{ type: "plan_update" as const, steps: [...later.plan] }]),
    ...agents.flatMap(([before, agent]) => agentStart(before, agent)),
    ...entryEvents(earlier, later),
    ...agents.flatMap(([before, agent]) => agentEnd(before, agent)),
    ...usageEvents(earlier, later),
    ...runEnd(later),
  ];
}

function entryEvents(earlier: RunState, later: RunState): AgentEvent[] {
  const changed = [...later.entries.entries()].filter(
    ([index, entry]) => !isSameEntry(earlier.entries[index], entry),
  );
  const approvals = new Map<string, Approval[]>();
  for (const [, entry] of changed) {
    if (entry.kind !== "approval") continue;
    approvals.set(entry.callId, [...(approvals.get(entry.callId) ?? []), entry]);
  }
  const callOf = (tool: ToolExecutionInfo): Call => ({
    tool,
    approvals: approvals.get(tool.callId) ?? [],
  });

  return changed.flatMap(([index, entry]): AgentEvent[] => {
    // An entry never moves, so the one that stood here is of the same kind.
    const before = earlier.entries[index];
    const was = <Kind extends Entry["kind"]>({ kind }: { kind: Kind }): EntryOf<Kind> | undefined =>
      before?.kind === kind ? (before as EntryOf<Kind>) : undefined;
    switch (entry.kind) {
      case "text": {
        const isOpenPassage = index === earlier.openPassage || index === later.openPassage;
        return [textEvent(was(entry)?.text, entry.text, String(index), isOpenPassage)];
      }
      case "reasoning":
        return [{ type: "thinking_delta", text: entry.text.slice(was(entry)?.text.length) }];
      case "tool":
        return toolEvents(was(entry), callOf(entry));
      case "approval": {
        const tool = findCall(later, entry.callId)?.entry;
        return tool ? approvalEvents(was(entry), entry, callOf(tool)) : [];
      }
      case "question":
        return questionEvents(was(entry), entry);
      case "file": {
        const { name, mediaType, data, url } = entry;
        return [{ type: "file", name, mediaType, data, url }];
      }
    }
  });
}

function isSameEntry(before: Entry | undefined, after: Entry): boolean {
  if (before === after) return true;
  if (after.kind === "text" || after.kind === "reasoning") {
    return before?.kind === after.kind && before.text === after.text;
  }
  if (before?.kind === "approval" && after.kind === "approval") {
    return before.decision === after.decision;
  }
  return same(before, after);
}

function textEvent(
  before: string | undefined,
  text: string,
  segment: string,
  isOpenPassage: boolean,
): AgentEvent {
  // A delta makes its passage the open one, and an empty delta creates none. Otherwise, replace.
  const grew = before === undefined ? text !== "" : isOpenPassage && text.startsWith(before);
  return grew
    ? { type: "text_delta", text: text.slice(before?.length), segment }
    : { type: "text_replace", text, segment };
}

function toolEvents(before: ToolExecutionInfo | undefined, call: Call): AgentEvent[] {
  if (before && !isActive(before)) return [];
  const { tool, approvals } = call;
  const { callId, toolName, agentId, title, stage, policy, message, progress, total } = tool;
  const [asked] = approvals;
  const events: AgentEvent[] = [];

  // An approval without arguments copies the call's, so later ones are sent after the approval.
  const args = asked && asked.args === undefined ? undefined : tool.args;
  const pending = tool.status === "pending" || asked !== undefined || undefined;
  const begins = !pending && (before?.status ?? "pending") === "pending";
  const described = [toolName, tool.args, title, stage, policy];
  if (
    !before ||
    begins ||
    !same([before.toolName, before.args, before.title, before.stage, before.policy], described)
  ) {
    const description = { toolName, args, title, stage, policy };
    events.push({ type: "tool_execution_start", callId, agentId, ...description, pending });
  }

  const output = addedOutput(before?.output ?? "", tool.output ?? "") || undefined;
  const runsThoughBlocked = begins && tool.status === "executing" && policy?.action === "block";
  if (
    output ||
    runsThoughBlocked ||
    !same([before?.message, before?.progress, before?.total], [message, progress, total])
  ) {
    events.push({ type: "tool_execution_update", callId, message, progress, total, output });
  }
  return asked ? events : [...events, ...toolEnd(tool)];
}

/**
 * The output that is new. Only the end of a long output is kept, so `after` may lack the start of
 * `before`.
 */
function addedOutput(before: string, after: string): string {
  if (after.startsWith(before)) return after.slice(before.length);
  const anchor = after.slice(0, ANCHOR_CHARS);
  if (anchor === "") return "";
  let at = before.indexOf(anchor);
  while (at >= 0 && !after.startsWith(before.slice(at))) at = before.indexOf(anchor, at + 1);
  return at < 0 ? after : after.slice(before.length - at);
}

function toolEnd(tool: ToolExecutionInfo): AgentEvent[] {
  const { callId, status, result, error, command } = tool;
  const changes = tool.changes?.map(({ path, diff }) => ({ path, diff }));
  if (status === "pending" || status === "confirming" || status === "executing") return [];
  return [{ type: "tool_execution_end", callId, status, result, error, changes, command }];
}

/** A call's end follows its last approval, since nothing can be asked about a call that is over. */
function approvalEvents(
  before: Approval | undefined,
  approval: Approval,
  { tool, approvals }: Call,
): AgentEvent[] {
  const { callId, toolName, args, action, risk, reason, decision, by, feedback } = approval;
  const isLast = approval === approvals.at(-1);
  const events: AgentEvent[] = [];
  if (!before) {
    const checks = approval.checks && [...approval.checks];
    const grounds = { risk, reason, checks, scope: approval.scope, once: approval.once };
    events.push({ type: "approval_request", callId, toolName, args, action, ...grounds });
  }
  if (isLast && !same(args, tool.args)) {
    events.push({ type: "tool_execution_update", callId, args: tool.args });
  }
  if (decision && decision !== "withdrawn") {
    events.push({ type: "approval_resolved", callId, decision, by, feedback });
  }
  const endsCall = decision === "deny" || decision === "expired";
  return isLast && !endsCall ? [...events, ...toolEnd(tool)] : events;
}

function questionEvents(before: Question | undefined, question: Question): AgentEvent[] {
  const { questionId, text, options, answer } = question;
  const events: AgentEvent[] = [];
  if (!before) events.push({ type: "question", questionId, text, options: [...options] });
  if (answer !== undefined) events.push({ type: "question_answered", questionId, answer });
  return events;
}

type Reporter = Pick<SubAgent, "title" | "report"> & { readonly agentId?: string };

function reportEvents(before: Reporter | undefined, after: Reporter): AgentEvent[] {
  const title = after.title === before?.title ? undefined : after.title;
  const message = after.report === before?.report ? undefined : after.report;
  return title || message ? [{ type: "agent_update", agentId: after.agentId, title, message }] : [];
}

function retryEvents(earlier: RunState, { retryAt, updatedAt }: RunState): AgentEvent[] {
  if (retryAt === undefined || retryAt === earlier.retryAt) return [];
  return [{ type: "agent_update", retryInMs: Math.max(retryAt - updatedAt, 0) }];
}

function agentStart(before: SubAgent | undefined, agent: SubAgent): AgentEvent[] {
  const { agentId, name, parentId, callId } = agent;
  const known = before?.name === name && before.parentId === parentId && before.callId === callId;
  return [
    ...(known ? [] : [{ type: "subagent_start", agentId, name, parentId, callId } as const]),
    ...reportEvents(before, agent),
  ];
}

function agentEnd(before: SubAgent | undefined, { agentId, status }: SubAgent): AgentEvent[] {
  if (status === "executing" || status === before?.status) return [];
  return [{ type: "subagent_end", agentId, status }];
}

function usageEvents({ usage: before }: RunState, { usage }: RunState): AgentEvent[] {
  if (same(before, usage)) return [];
  return [
    {
      type: "usage",
      inputTokens: usage.inputTokens - before.inputTokens,
      outputTokens: usage.outputTokens - before.outputTokens,
      costUsd: usage.costUsd - before.costUsd,
    },
  ];
}

function runEnd({ end }: RunState): AgentEvent[] {
  return end
    ? [
        {
          type: "run_end",
          outcome: end.outcome,
          error: end.error,
          silent: end.silent,
          hint: end.hint,
        },
      ]
    : [];
}

function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

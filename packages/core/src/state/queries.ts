import { memoize } from "../memoize.ts";
import type { Approval, Entry, Question, RunState, ToolExecutionInfo } from "./state.ts";

/** The run's tool calls, finished or not, in the order in which they were created. */
export function toolsOf(state: RunState): ToolExecutionInfo[] {
  return state.entries.filter((entry) => entry.kind === "tool");
}

/** A run's entries sorted into the groups that a view needs, in one pass. */
interface EntryGroups {
  readonly tools: readonly ToolExecutionInfo[];
  readonly active: readonly ToolExecutionInfo[];
  readonly failed: readonly ToolExecutionInfo[];
  readonly openPrompts: readonly (Approval | Question)[];
  /** The indexes of the entries that are not tool calls. */
  readonly others: readonly number[];
}

const group = memoize((entries: readonly Entry[]): EntryGroups => {
  const tools: ToolExecutionInfo[] = [];
  const active: ToolExecutionInfo[] = [];
  const failed: ToolExecutionInfo[] = [];
  const openPrompts: (Approval | Question)[] = [];
  const others: number[] = [];
  entries.forEach((entry, index) => {
    if (entry.kind === "tool") {
      tools.push(entry);
      if (isActive(entry)) active.push(entry);
      if (hasFailed(entry)) failed.push(entry);
    } else {
      others.push(index);
      if (isOpenPrompt(entry)) openPrompts.push(entry);
    }
  });
  return { tools, active, failed, openPrompts, others };
});

export function groupEntries({ entries }: RunState): EntryGroups {
  return group(entries);
}

/** Whether the run has an open approval or question. */
export function isWaiting(state: RunState): boolean {
  return groupEntries(state).openPrompts.length > 0;
}

/** Whether the call has not ended: it is pending, waits for approval or is executing. */
export function isActive(tool: ToolExecutionInfo): boolean {
  return tool.endedAt === undefined;
}

/** Whether the call failed or was blocked. A cancelled call has not failed. */
export function hasFailed(tool: ToolExecutionInfo): boolean {
  return tool.status === "failed" || tool.status === "blocked";
}

/** Whether the entry is an approval or a question that still waits for a person. */
export function isOpenPrompt(entry: Entry | undefined): entry is Approval | Question {
  if (entry?.kind === "approval") return entry.decision === undefined;
  return entry?.kind === "question" && entry.answer === undefined;
}

/** Whether the risk is high or critical. Such a call takes a second press. */
export function isRisky({ risk }: Pick<Approval, "risk">): boolean {
  return risk === "high" || risk === "critical";
}

/** Whether Always allow is offered for a call, and whether an earlier one can cover it. */
export function isGrantable(call: Pick<Approval, "risk" | "scope" | "once">): boolean {
  if (call.once) return false;
  return !isRisky(call) || (call.risk === "high" && call.scope?.command !== undefined);
}

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{Cc}]/u;

export function isBlank(text: string): boolean {
  return !VISIBLE.test(text);
}

/** The whole answer as Markdown, with a blank line between its passages. */
export function answerOf(state: RunState): string {
  return state.entries
    .flatMap((entry) => (entry.kind === "text" && !isBlank(entry.text) ? [entry.text] : []))
    .join("\n\n");
}

/** Since when the agent has sent nothing. A wait that it has announced does not count. */
export function silentSince({ updatedAt, retryAt = updatedAt }: RunState): number {
  return Math.max(updatedAt, retryAt);
}

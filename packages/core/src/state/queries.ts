import type { Approval, Entry, Question, RunState, ToolExecutionInfo } from "./state.ts";

export function toolsOf(state: RunState): ToolExecutionInfo[] {
  return state.entries.filter((entry) => entry.kind === "tool");
}

export function isActive(tool: ToolExecutionInfo): boolean {
  return tool.endedAt === undefined;
}

export function hasFailed(tool: ToolExecutionInfo): boolean {
  return tool.status === "failed" || tool.status === "blocked";
}

/** Whether the entry is an approval or a question that still waits for a person. */
export function isOpenPrompt(entry: Entry | undefined): entry is Approval | Question {
  if (entry?.kind === "approval") return entry.decision === undefined;
  return entry?.kind === "question" && entry.answer === undefined;
}

/** High and critical risk take a second press, and can never be allowed for good. */
export function isRisky({ risk }: Pick<Approval, "risk">): boolean {
  return risk === "high" || risk === "critical";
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

import { hasFailed, isActive, toolsOf } from "../state/queries.ts";
import { keepRecent } from "../state/recent.ts";
import type { RunState, ToolExecutionInfo } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import {
  fieldsOf,
  formatDuration,
  indented,
  inline,
  linesOf,
  shorten,
  stringify,
} from "./format.ts";
import { MAX_LINE_CHARS, MAX_NAME_CHARS, MAX_PARAMETER_CHARS } from "./limits.ts";
import type { Line } from "./parts.ts";
import { compactCard, givenReason } from "./tool-cards.ts";

const MAX_KEPT_PARAMETERS = 10;

/**
 * Adds a run's finished calls to a history of at most 100, as small plain JSON. Mask secrets in the
 * state first: values are shortened here, and a shortened secret can no longer be recognised.
 */
export function extendToolHistory(
  history: readonly ToolExecutionInfo[],
  state: RunState,
): ToolExecutionInfo[] {
  const finished = toolsOf(state)
    .filter((tool) => !isActive(tool))
    .toSorted((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  return keepRecent(history, finished.map(summarize));
}

/** Keeps only what a timeline shows. */
function summarize(tool: ToolExecutionInfo): ToolExecutionInfo {
  const { kind, status, policy, decision, decidedBy, startedAt, endedAt } = tool;
  const parameters = fieldsOf(tool.args)
    .slice(0, MAX_KEPT_PARAMETERS)
    .map((field) => field.map((it) => shorten(stringify(it), MAX_PARAMETER_CHARS)));
  return {
    kind,
    callId: shorten(tool.callId, MAX_NAME_CHARS),
    toolName: shorten(tool.toolName, MAX_NAME_CHARS),
    status,
    args: Object.fromEntries(parameters),
    ...(policy && { policy: { action: policy.action, risk: policy.risk } }),
    ...(decision && { decision }),
    ...(decidedBy !== undefined && { decidedBy: shorten(decidedBy, MAX_NAME_CHARS) }),
    ...(hasFailed(tool) && { error: shorten(givenReason(tool), MAX_LINE_CHARS) }),
    startedAt,
    endedAt,
  };
}

/** A history as a timeline of compact cards, each with who decided it and why it failed. */
export function historyLines(
  history: readonly ToolExecutionInfo[],
  strings: Strings,
  now: number,
): Line[] {
  if (history.length === 0) return linesOf(strings.historyEmpty);
  return [
    { text: fill(strings.historyTitle, { count: history.length }), style: "strong" },
    ...history.flatMap((tool) => {
      const duration = formatDuration(Math.max(0, now - (tool.endedAt ?? now)), strings);
      const card = compactCard(tool, strings).text;
      return [
        { text: fill(strings.historyEntry, { duration, card }) },
        ...indented(linesOf(decisionNote(tool, strings), inline(tool.error ?? "", MAX_LINE_CHARS))),
      ];
    }),
  ];
}

function decisionNote({ decision, decidedBy }: ToolExecutionInfo, strings: Strings): string {
  if (decision === "expired") return strings.historyExpired;
  if (decision === undefined || decidedBy === undefined) return "";
  const notes = {
    allow: strings.historyApproved,
    allow_always: strings.historyAlwaysAllowed,
    deny: strings.historyDenied,
  };
  return fill(notes[decision], { user: inline(decidedBy, MAX_NAME_CHARS) });
}

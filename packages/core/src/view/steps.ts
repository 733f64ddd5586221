import { memoize } from "../memoize.ts";
import type { Settings } from "../settings.ts";
import { hasFailed, isActive } from "../state/queries.ts";
import type { ToolExecutionInfo } from "../state/state.ts";
import { fill } from "../strings.ts";
import { titleOf } from "./call-line.ts";
import { indented, inline, linesOf } from "./format.ts";
import { MAX_NAME_CHARS, MAX_VALUE_CHARS } from "./limits.ts";
import type { Line, Part } from "./parts.ts";
import {
  activeLines,
  compactCard,
  durationOf,
  failureLine,
  ICONS,
  resultPreview,
} from "./tool-cards.ts";
import { labelTool } from "./tool-label.ts";

/** More successes in a row than this fold into a count. */
const MAX_SUCCESSES_IN_A_ROW = 10;
const MAX_VERBOSE_RESULT_CHARS = 400;

export interface KeyedTool {
  readonly key: number;
  readonly tool: ToolExecutionInfo;
}

/** The parts for a series of tool calls between two passages, in `block` mode. */
export function stepParts(calls: readonly KeyedTool[], settings: Settings): Part[] {
  const parts: Part[] = [];
  let streak: KeyedTool[] = [];
  const add = (key: number, lines: readonly Line[]): void => {
    if (lines.length > 0) parts.push({ kind: "step", key, lines });
  };
  const endStreak = (): void => {
    const [first] = streak;
    if (first && streak.length > MAX_SUCCESSES_IN_A_ROW) {
      add(first.key, linesOf(fill(settings.strings.stepsDone, { count: streak.length })));
    } else for (const { key, tool } of streak) add(key, linesFor(settings)(tool));
    streak = [];
  };

  for (const call of calls) {
    if (settings.progress.level === "minimal" && !hasFailed(call.tool)) continue;
    if (linesFor(settings)(call.tool).length === 0) continue;
    if (call.tool.status === "success") streak.push(call);
    else {
      endStreak();
      add(call.key, linesFor(settings)(call.tool));
    }
  }
  endStreak();
  return parts;
}

/** An unchanged call gives the same lines object, so that a long run is not laid out again. */
const linesFor = memoize((settings: Settings) =>
  memoize((tool: ToolExecutionInfo): readonly Line[] =>
    indented(stepLines(tool, settings), tool.agentId === undefined ? 0 : 1),
  ),
);

function stepLines(tool: ToolExecutionInfo, settings: Settings): Line[] {
  const { progress, strings } = settings;
  if (isActive(tool) && tool.status !== "confirming") return activeLines(tool, settings);
  if (hasFailed(tool)) return linesOf(failureLine(tool, settings).text + durationOf(tool, strings));

  const label = labelTool(tool, settings);
  const { text, detail, source } = label;
  if (text === "") return [];
  if (progress.level === "verbose" && source !== "name") {
    const result = resultPreview(tool, MAX_VERBOSE_RESULT_CHARS);
    return [compactCard(tool, strings), ...indented(linesOf(result))];
  }
  const worded = source === "title" ? titleOf(tool, label) : source === "message" && text;
  const name = worded || inline(tool.toolName, MAX_NAME_CHARS);
  return [
    { text: `${ICONS[tool.status]} ${name}${durationOf(tool, strings)}` },
    ...indented(linesOf(detail, source !== "name" && resultPreview(tool, MAX_VALUE_CHARS))),
  ];
}

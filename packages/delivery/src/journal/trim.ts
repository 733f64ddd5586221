import type { RunState, ToolExecutionInfo } from "@underway/core";
import { memoize } from "@underway/core/internal";
import type { Entry } from "@underway/core/state";

/** More than a status or a step ever shows of one value. */
const MAX_VALUE_CHARS = 600;
const MAX_ARGUMENTS = 20;
/** Stands for a file that is already in the chat. */
const UPLOADED = "AA==";

/** The state without what would make saving it cost more than showing it. */
export function trimmed(state: RunState, isUploaded: (entry: number) => boolean): RunState {
  const entries = state.entries.map((entry, index): Entry => {
    if (entry.kind === "tool") return trimmedTool(entry);
    return entry.kind === "file" && isUploaded(index) ? { ...entry, data: UPLOADED } : entry;
  });
  return { ...state, entries };
}

const trimmedTool = memoize((tool: ToolExecutionInfo): ToolExecutionInfo => {
  const { args } = tool;
  const named = typeof args === "object" && args !== null && !Array.isArray(args);
  return {
    ...tool,
    args: named
      ? Object.fromEntries(
          Object.entries(args)
            .slice(0, MAX_ARGUMENTS)
            .map(([name, value]) => [name, short(value)]),
        )
      : short(args),
    result: short(tool.result),
    output: tool.output?.slice(0, MAX_VALUE_CHARS),
    error: tool.error?.slice(0, MAX_VALUE_CHARS),
    command: tool.command?.slice(0, MAX_VALUE_CHARS),
    // An empty diff still says that the counts are known.
    changes: tool.changes?.map((change) => ({ ...change, diff: change.diff && "" })),
  };
});

function short(value: unknown): unknown {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return text.length > MAX_VALUE_CHARS ? text.slice(0, MAX_VALUE_CHARS) : value;
}

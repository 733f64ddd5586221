import type { Settings } from "../settings.ts";
import { censusOf, isBlank } from "../state/queries.ts";
import type { Entry, RunState } from "../state/state.ts";
import { type EndedState, failuresPanel, keptLines, outcomePanel, usageLines } from "./ending.ts";
import { linesOf } from "./format.ts";
import type { Part, View } from "./parts.ts";
import { type PromptContext, promptPart } from "./prompts.ts";
import { hasStatus, statusPanel } from "./status.ts";
import { type KeyedTool, stepParts } from "./steps.ts";

/** Edits alert nobody, so a run that ends longer than this after its last alert says so anew. */
const UNNOTICED_MS = 60_000;

export interface ViewContext extends Pick<PromptContext, "codeFor"> {
  readonly settings: Settings;
  readonly now: number;
  /** When readers were last alerted, if the answer has already had its own alert. */
  readonly alertedAt?: number;
  readonly canRetry?: boolean;
}

/**
 * What a run should look like. Stream modes, levels and wording live here and nowhere else, and
 * the final answer is just the last view. Pass a state that is past the exit gate, because values
 * are shortened here and a secret that is cut short can no longer be recognised.
 */
export function view(state: RunState, context: ViewContext): View {
  const { settings, now } = context;
  const parts = recordParts(state, context);
  if (state.end) return endedView({ ...state, end: state.end }, parts, context);
  if (settings.streamMode === "off") return parts;

  const last = parts.at(-1);
  const alone = last === undefined || last.kind === "prompt" || last.kind === "file";
  const status = statusPanel(state, settings, now, alone);
  return alone && status.lines.length === 0 ? parts : [...parts, { kind: "status", ...status }];
}

function streams({ streamMode }: Settings): boolean {
  return streamMode === "partial" || streamMode === "block";
}

/** The entries that this mode shows, in order. An answer that is held back comes after the prompts. */
function recordParts(state: RunState, context: ViewContext): Part[] {
  const { settings } = context;
  const parts: Part[] = [];
  let calls: KeyedTool[] = [];
  const flushCalls = (): void => {
    if (calls.length > 0) parts.push(...stepParts(calls, settings));
    calls = [];
  };

  const keys = settings.streamMode === "block" ? state.entries.keys() : censusOf(state).others;
  for (const key of keys) {
    const entry = state.entries[key] as Entry;
    if (entry.kind === "tool") calls.push({ key, tool: entry });
    const part = entryPart(entry, key, state, context);
    if (!part) continue;
    flushCalls();
    parts.push(part);
  }
  flushCalls();

  if (streams(settings)) return parts;
  const prompts = parts.filter((part) => part.kind === "prompt");
  return state.end ? [...prompts, ...parts.filter((part) => part.kind !== "prompt")] : prompts;
}

function entryPart(
  entry: Entry,
  key: number,
  state: RunState,
  context: ViewContext,
): Part | undefined {
  const { streamMode, progress, strings } = context.settings;
  switch (entry.kind) {
    case "text":
      if (isBlank(entry.text)) return undefined;
      return { kind: "text", key, markdown: entry.text, growing: key === state.openPassage };
    case "reasoning": {
      const shown = streamMode === "block" && progress.level === "verbose" && progress.showThinking;
      return shown && !isBlank(entry.text)
        ? { kind: "reasoning", key, text: entry.text }
        : undefined;
    }
    case "approval":
    case "question":
      return promptPart(entry, key, { strings, codeFor: context.codeFor });
    case "file":
      return { kind: "file", key, file: entry };
    case "tool":
      return undefined;
  }
}

function endedView(state: EndedState, record: readonly Part[], context: ViewContext): View {
  const { settings, alertedAt = Infinity } = context;
  const { streamMode, progress, strings } = settings;
  const { end } = state;
  const outcome = outcomePanel(state, strings, context.canRetry ?? false);
  const completed = end.outcome === "completed";
  const answered = record.some((part) => part.kind === "text" || part.kind === "file");
  const unnoticed = end.at - alertedAt > UNNOTICED_MS && !end.silent;
  const marked = !completed && !unnoticed;

  const keepsStatus =
    progress.onFinish !== "delete" && streamMode !== "off" && hasStatus(state, settings, end.at);
  const receipt = [
    ...(keepsStatus && progress.onFinish === "keep" ? keptLines(state, settings) : []),
    ...(keepsStatus && completed ? outcome.lines : []),
  ];
  const footer = [
    ...(streams(settings) ? receipt : []),
    ...linesOf(completed && !answered && !end.silent && strings.emptyAnswer),
    ...(marked ? outcome.lines : []),
    ...(progress.showUsage && !end.silent ? usageLines(state, strings) : []),
  ];

  const parts = [...record];
  if (!streams(settings) && receipt.length > 0) {
    // In `progress` the status has a message of its own, below the prompts and above the answer.
    const place = parts.findLastIndex((part) => part.kind === "prompt") + 1;
    parts.splice(place, 0, { kind: "status", tone: outcome.tone, lines: receipt, choices: [] });
  }
  if (footer.length > 0) {
    const choices = marked ? outcome.choices : [];
    parts.push({ kind: "ending", tone: outcome.tone, lines: footer, choices });
  }
  const failures = failuresPanel(state, strings);
  const listsFailures = streamMode === "progress" || streamMode === "partial";
  if (listsFailures && progress.keepFailures && failures.lines.length > 0) {
    parts.push({ kind: "notice", key: "failures", alert: false, ...failures });
  }
  if (unnoticed) parts.push({ kind: "notice", key: "outcome", alert: true, ...outcome });
  return parts;
}

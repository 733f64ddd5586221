import type { Settings } from "../settings.ts";
import { groupEntries, isBlank } from "../state/queries.ts";
import type { Entry, RunState } from "../state/state.ts";
import {
  type EndedState,
  failuresPanel,
  hintLines,
  keptLines,
  outcomePanel,
  usageLines,
} from "./ending.ts";
import { linesOf } from "./format.ts";
import type { Part, View } from "./parts.ts";
import { type PromptContext, promptPart } from "./prompts.ts";
import { hasStatus, statusPanel } from "./status.ts";
import { type KeyedTool, stepParts } from "./steps.ts";

/**
 * An edit notifies nobody. So a run that ends this long after its last notification sends a new
 * message.
 */
const NOTIFY_AGAIN_AFTER_MS = 60_000;

/** What `view` needs besides the state. */
export interface ViewContext extends Pick<PromptContext, "codeFor"> {
  /** From `resolveSettings`. */
  readonly settings: Settings;
  /** The time on the run's clock. */
  readonly now: number;
  /**
   * When the answer's message notified its readers, if it has. A much later ending notifies them
   * again.
   */
  readonly alertedAt?: number;
  /** Whether a run that did not complete offers Retry. By default it does not. */
  readonly canRetry?: boolean;
}

/**
 * What a run should look like in this stream mode, level and language. Use it to draw a run
 * yourself. The final answer is the view of the ended state.
 *
 * Mask secrets in the state first: values are shortened here, and a shortened secret can no longer
 * be recognised.
 */
export function view(state: RunState, context: ViewContext): View {
  const { settings, now } = context;
  const parts = entryParts(state, context);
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

/**
 * The entries that this mode shows, in order. A mode that does not stream puts the answer after the
 * prompts.
 */
function entryParts(state: RunState, context: ViewContext): Part[] {
  const { settings } = context;
  const parts: Part[] = [];
  let calls: KeyedTool[] = [];
  const flushCalls = (): void => {
    if (calls.length > 0) parts.push(...stepParts(calls, settings));
    calls = [];
  };

  const keys = settings.streamMode === "block" ? state.entries.keys() : groupEntries(state).others;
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

function endedView(state: EndedState, shown: readonly Part[], context: ViewContext): View {
  const { settings, alertedAt = Infinity } = context;
  const { streamMode, progress, strings } = settings;
  const { end } = state;
  const outcome = outcomePanel(state, strings, context.canRetry ?? false);
  const completed = end.outcome === "completed";
  const answered = shown.some((part) => part.kind === "text" || part.kind === "file");
  const notifiesAgain = end.at - alertedAt > NOTIFY_AGAIN_AFTER_MS && !end.silent;
  const showsOutcome = !completed && !notifiesAgain;

  const keepsStatus =
    progress.onFinish !== "delete" && streamMode !== "off" && hasStatus(state, settings, end.at);
  const keptStatus = [
    ...(keepsStatus && progress.onFinish === "keep" ? keptLines(state, settings) : []),
    ...(keepsStatus && completed ? outcome.lines : []),
  ];
  const footer = [
    ...(streams(settings) ? keptStatus : []),
    ...linesOf(completed && !answered && !end.silent && !end.hint && strings.emptyAnswer),
    ...(showsOutcome ? outcome.lines : []),
    ...hintLines(state, strings),
    ...(progress.showUsage && !end.silent ? usageLines(state, strings) : []),
  ];

  const parts = [...shown];
  if (!streams(settings) && keptStatus.length > 0) {
    // In `progress` the status has a message of its own, below the prompts and above the answer.
    const place = parts.findLastIndex((part) => part.kind === "prompt") + 1;
    parts.splice(place, 0, { kind: "status", tone: outcome.tone, lines: keptStatus, choices: [] });
  }
  if (footer.length > 0) {
    const choices = showsOutcome ? outcome.choices : [];
    parts.push({ kind: "ending", tone: outcome.tone, lines: footer, choices });
  }
  const failures = failuresPanel(state, strings);
  const listsFailures = streamMode === "progress" || streamMode === "partial";
  if (listsFailures && progress.keepFailures && failures.lines.length > 0) {
    parts.push({ kind: "notice", key: "failures", alert: false, ...failures });
  }
  if (notifiesAgain) parts.push({ kind: "notice", key: "outcome", alert: true, ...outcome });
  return parts;
}

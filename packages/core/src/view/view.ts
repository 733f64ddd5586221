import { type Settings, streams } from "../settings.ts";
import { groupEntries, isBlank } from "../state/queries.ts";
import type { Entry, RunState } from "../state/state.ts";
import { endedView } from "./ended-view.ts";
import { folds, hasFolded, isHeld, keepingNarration, narrationOf } from "./narration.ts";
import type { Part, View } from "./parts.ts";
import { type PromptContext, promptPart } from "./prompts.ts";
import { statusPanel } from "./status.ts";
import { type KeyedTool, stepParts } from "./steps.ts";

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
export function view(state: RunState, given: ViewContext): View {
  // `codeFor` means that there are no buttons, and so no Details to fold anything into.
  const context = given.codeFor ? { ...given, settings: keepingNarration(given.settings) } : given;
  const { settings, now } = context;
  const parts = entryParts(state, context);
  if (state.end) return endedView({ ...state, end: state.end }, parts, context);
  if (settings.streamMode === "off") return parts;

  const last = parts.at(-1);
  const alone = last === undefined || last.kind === "prompt" || last.kind === "file";
  const status = statusPanel(state, settings, now, alone);
  return alone && status.lines.length === 0 ? parts : [...parts, { kind: "status", ...status }];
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

  const shown = folds(settings) ? fold(parts, state, settings) : parts;
  if (streams(settings)) return shown;
  const prompts = shown.filter((part) => part.kind === "prompt");
  return state.end ? [...prompts, ...shown.filter((part) => part.kind !== "prompt")] : prompts;
}

/** Leaves out the narration. If it must be shown after all, it goes below the prompts, in one piece. */
function fold(parts: readonly Part[], state: RunState, settings: Settings): Part[] {
  const narration = narrationOf(state);
  const isNarration = (part: Part): boolean => part.kind === "text" && narration.has(part.key);
  const rest = parts.filter(
    (part) => !isNarration(part) && !(part.kind === "text" && isHeld(state, part.key)),
  );
  if (hasFolded(state, settings)) return rest;
  const place = rest.findLastIndex((part) => part.kind !== "text") + 1;
  return rest.toSpliced(place, 0, ...parts.filter(isNarration));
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

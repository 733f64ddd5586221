import type { RunState, Settings, Strings, ToolExecutionInfo } from "@underway/core";
import { memoize, shorten } from "@underway/core/internal";
import { hasFailed } from "@underway/core/state";
import { compactCard, type Line, reasonOf, type View, view } from "@underway/core/view";

const MAX_REASON_CHARS = 200;

/** A terminal always streams all of the text, and has cards of its own for what `verbose` adds to a status. */
const adapted = memoize((settings: Settings): Settings => ({
  ...settings,
  streamMode: "partial",
  progress: {
    ...settings.progress,
    narration: "keep",
    level: settings.progress.level === "minimal" ? "minimal" : "normal",
  },
}));

/** The view of a run without its failed calls, which the terminal shows as cards. */
export function viewOf(state: RunState, settings: Settings): View {
  const entries = state.entries.map((entry) =>
    entry.kind === "tool" && hasFailed(entry) ? { ...entry, dismissed: true } : entry,
  );
  return view({ ...state, entries }, { settings: adapted(settings), now: Date.now() });
}

/** A call in one line, and under it the reason if it failed. */
export function cardLines(tool: ToolExecutionInfo, strings: Strings): Line[] {
  const card = compactCard(tool, strings);
  if (!hasFailed(tool)) return [card];
  const reason = reasonOf(tool, strings).replace(/\s+/g, " ");
  return [card, { text: shorten(reason, MAX_REASON_CHARS), indent: 1 }];
}

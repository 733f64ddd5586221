import { hasFailed, isActive, toolsOf } from "../state/queries.ts";
import type { RunState, ToolExecutionInfo } from "../state/state.ts";
import type { Strings } from "../strings.ts";
import { truncateGroups } from "./format.ts";
import type { Panel } from "./parts.ts";
import { expandedCard } from "./tool-cards.ts";

const MAX_CARDS = 5;

/** What Details shows: the call behind a prompt, or else the calls that the status is about. */
export function detailsPanel(state: RunState, entry: number | undefined, strings: Strings): Panel {
  const cards = callsBehind(state, entry).map((tool) => expandedCard(tool, strings));
  return {
    tone: "neutral",
    lines: truncateGroups(cards, MAX_CARDS, strings),
    choices: [{ label: strings.dismiss, action: { verb: "dismiss" } }],
  };
}

function callsBehind(state: RunState, entry: number | undefined): ToolExecutionInfo[] {
  const tools = toolsOf(state);
  const prompt = entry === undefined ? undefined : state.entries[entry];
  if (prompt?.kind === "approval") {
    return tools.flatMap((it) =>
      it.callId === prompt.callId ? [{ ...it, args: prompt.args }] : [],
    );
  }
  const notable = [...tools.filter(isActive), ...tools.filter(hasFailed)];
  return notable.length > 0 ? notable : tools.slice(-1);
}

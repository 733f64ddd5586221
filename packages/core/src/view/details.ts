import { findCall } from "../state/entries.ts";
import { hasFailed, isActive, toolsOf } from "../state/queries.ts";
import type { Approval, Question, RunState } from "../state/state.ts";
import type { Strings } from "../strings.ts";
import { actionLines } from "./action.ts";
import { linesOf, truncateGroups } from "./format.ts";
import type { Line, Panel } from "./parts.ts";
import { optionLines } from "./questions.ts";
import { expandedCard } from "./tool-cards.ts";

const MAX_CARDS = 5;

/** What Details shows: a prompt in full, or else the calls that the status is about. */
export function detailsPanel(state: RunState, entry: number | undefined, strings: Strings): Panel {
  const prompt = entry === undefined ? undefined : state.entries[entry];
  return {
    tone: "neutral",
    lines:
      prompt?.kind === "approval"
        ? approvalLines(prompt, state, strings)
        : prompt?.kind === "question"
          ? questionLines(prompt)
          : callLines(state, strings),
    choices: [{ label: strings.dismiss, action: { verb: "dismiss" } }],
  };
}

/** Nothing is cut, since this is all that is left of a settled prompt. */
function approvalLines(approval: Approval, state: RunState, strings: Strings): Line[] {
  const call = findCall(state, approval.callId)?.entry;
  const [heading, ...grounds] = call ? expandedCard({ ...call, args: undefined }, strings) : [];
  return [...(heading ? [heading] : []), ...actionLines(approval, strings, true), ...grounds];
}

function questionLines({ text, options, answer }: Question): Line[] {
  return [{ text: `❓ ${text}` }, ...optionLines(options), ...linesOf(answer && `✅ ${answer}`)];
}

function callLines(state: RunState, strings: Strings): Line[] {
  const tools = toolsOf(state);
  const notable = [...tools.filter(isActive), ...tools.filter(hasFailed)];
  const calls = notable.length > 0 ? notable : tools.slice(-1);
  const cards = calls.map((tool) => expandedCard(tool, strings));
  return truncateGroups(cards, MAX_CARDS, strings);
}

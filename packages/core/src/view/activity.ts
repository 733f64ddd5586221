import { isActive, toolsOf } from "../state/queries.ts";
import type { RunState } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import { formatDuration, linesOf, truncateGroups } from "./format.ts";
import type { Line } from "./parts.ts";
import { waitingLines } from "./heartbeat.ts";
import { compactCard } from "./tool-cards.ts";

const MAX_CALLS = 10;

/**
 * The reply to `/status` for one run: how long it has taken, its active calls and what it waits
 * for.
 */
export function activityLines(
  state: RunState,
  strings: Strings,
  now: number,
  { withArguments }: { readonly withArguments: boolean },
): Line[] {
  const since = (time: number): string => formatDuration(now - time, strings);
  const calls = toolsOf(state)
    .filter(isActive)
    .map((tool) => {
      const card = compactCard(withArguments ? tool : { ...tool, args: undefined }, strings);
      return linesOf(`${card.text} (${since(tool.startedAt)})`);
    });
  const doing = [...truncateGroups(calls, MAX_CALLS, strings), ...waitingLines(state, strings)];
  const idle = state.reasoningSince === undefined ? strings.working : strings.thinking;
  return [
    { text: fill(strings.runningFor, { duration: since(state.startedAt) }), style: "strong" },
    ...(doing.length > 0 ? doing : linesOf(idle)),
  ];
}

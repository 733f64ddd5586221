// The part of a status that shows the open calls, each under the sub-agent that made it.
import { memoize } from "../memoize.ts";
import type { Settings } from "../settings.ts";
import { findAgent } from "../state/agents.ts";
import type { SubAgent, ToolExecutionInfo } from "../state/state.ts";
import { firstLines, indented, inline, linesOf, saying, truncateGroups } from "./format.ts";
import { MAX_LINE_CHARS, MAX_NAME_CHARS, MAX_PARALLEL_CALLS } from "./limits.ts";
import type { Line } from "./parts.ts";
import { activeLines, ICONS } from "./tool-cards.ts";

const MAX_SUB_AGENTS = 5;
const MAX_TREE_DEPTH = 4;

/** The calls and the sub-agents that are at work, and `withEnded` those sub-agents that are done. */
export function treeLines(
  agents: readonly SubAgent[],
  calls: readonly ToolExecutionInfo[],
  settings: Settings,
  withEnded: boolean,
): Line[] {
  const { children, starters } = treeOf(agents);
  const callsOf = groupBy(
    calls.filter(({ callId }) => !starters.has(callId)),
    // A call from a sub-agent that has ended, or was never announced, is shown at the root.
    ({ agentId }) => (isRunning(findAgent({ agents }, agentId)) ? agentId : undefined),
  );
  const node = (agent: SubAgent, depth: number): Line[] => {
    const name = inline(agent.title ?? agent.name, MAX_NAME_CHARS);
    if (!isRunning(agent)) return linesOf(`${ICONS[agent.status]} ${name}`);
    const report = linesOf(agent.report && saying(agent.report, MAX_LINE_CHARS));
    return [{ text: `🤖 ${name}` }, ...indented([...report, ...branch(agent.agentId, depth + 1)])];
  };
  const branch = (agentId: string | undefined, depth: number): Line[] => {
    const all = depth < MAX_TREE_DEPTH ? (children.get(agentId) ?? []) : [];
    const shown = all.filter(isRunning).concat(withEnded ? all.filter((it) => !isRunning(it)) : []);
    return [
      ...callLines(callsOf.get(agentId) ?? [], settings),
      ...firstLines(shown, MAX_SUB_AGENTS, settings.strings, (agent) => node(agent, depth)),
    ];
  };
  return branch(undefined, 0);
}

function isRunning(agent: SubAgent | undefined): boolean {
  return agent?.status === "executing";
}

const treeOf = memoize((agents: readonly SubAgent[]) => ({
  children: groupBy(agents, (agent) => agent.parentId),
  /** The calls that started a sub-agent. Each is shown as that agent's branch. */
  starters: new Set(agents.map((agent) => agent.callId)),
}));

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** An open call's lines, and a key that is the same for calls that read the same. */
const cardOf = memoize((settings: Settings) =>
  memoize((tool: ToolExecutionInfo) => {
    const lines = activeLines(tool, settings);
    return { lines, key: JSON.stringify(lines) };
  }),
);

/** Calls that read the same are shown once, so that a run of them causes one update. */
export function callLines(tools: readonly ToolExecutionInfo[], settings: Settings): Line[] {
  const distinct = new Map<string, readonly Line[]>();
  for (const { key, lines } of tools.map(cardOf(settings)))
    if (lines.length > 0) distinct.set(key, lines);
  return truncateGroups([...distinct.values()], MAX_PARALLEL_CALLS, settings.strings);
}

import type { EventOf, Logger, RunState } from "@underway/core";
import { callSafely, findAgent } from "@underway/core/internal";
import type { SubAgent } from "@underway/core/state";

/** The id and name of the agent that was asked, as opposed to its sub-agents. */
const ROOT = "main";

/** An agent, what it last said of its work, and the sub-agents that it has started. */
export interface OpTree extends Pick<
  SubAgent,
  "agentId" | "name" | "status" | "title" | "report" | "callId"
> {
  readonly children: readonly OpTree[];
}

/** One progress report of an agent or a sub-agent. */
export interface AgentUpdate {
  readonly message: string;
  readonly timestamp: number;
  readonly runId: string;
  /** `main` for the agent that was asked. */
  readonly agentId: string;
  /** The names of the agents down to this one, such as `main/researcher`. */
  readonly agentPath: string;
  /** The ids of the calls that started them, such as `main/call-3`. */
  readonly callPath: string;
}

/** Callbacks for a caller that wants the agent's own progress reports too. */
export interface ReportListeners {
  /** Called with a new snapshot at each report or title. */
  readonly onOpTree?: (tree: OpTree) => unknown;
  /** Called at each report. */
  readonly onAgentUpdate?: (update: AgentUpdate) => unknown;
}

/** Logs an agent's report or title, and tells the caller. `state` already holds it. */
export function announceReport(
  event: EventOf<"agent_update">,
  state: RunState,
  { onOpTree, onAgentUpdate }: ReportListeners,
  logger: Logger,
): void {
  const { runId, updatedAt: timestamp } = state;
  const { agentId = ROOT } = event;
  const [message, title] = [event.message?.trim(), event.title?.trim()];
  if (title) logger.debug({ event: "agent:title", runId, agentId }, title);
  if (message)
    logger.debug({ event: "agent:progress", runId, agentId }, `[PROGRESS UPDATE] ${message}`);
  if (onOpTree && (message || title)) callSafely(logger, "onOpTree", () => onOpTree(treeOf(state)));
  if (!onAgentUpdate || !message) return;

  const lineage = lineageOf(state, event.agentId);
  const agentPath = [ROOT, ...lineage.map((agent) => agent.name)].join("/");
  const callPath = [ROOT, ...lineage.map((agent) => agent.callId ?? agent.agentId)].join("/");
  callSafely(logger, "onAgentUpdate", () =>
    onAgentUpdate({ message, timestamp, runId, agentId, agentPath, callPath }),
  );
}

function treeOf({ agents, title, report }: RunState): OpTree {
  const children: OpTree[] = [];
  const childrenOf = new Map<string | undefined, OpTree[]>([[undefined, children]]);
  // A parent stands before its children.
  for (const agent of agents) {
    const own: OpTree[] = [];
    childrenOf.set(agent.agentId, own);
    childrenOf.get(agent.parentId)?.push({ ...agent, children: own });
  }
  return { agentId: ROOT, name: ROOT, status: "executing", title, report, children };
}

/** The sub-agents from the topmost down to this one. */
export function lineageOf(state: RunState, agentId: string | undefined): SubAgent[] {
  const lineage: SubAgent[] = [];
  for (let agent = findAgent(state, agentId); agent; agent = findAgent(state, agent.parentId))
    lineage.push(agent);
  return lineage.toReversed();
}

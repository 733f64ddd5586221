import type { EventOf } from "../events.ts";
import { KeyedLists } from "./keyed-list.ts";
import type { RunState, SubAgent } from "./state.ts";

type EndStatus = NonNullable<EventOf<"subagent_end">["status"]>;

const END_STATUS: Readonly<Record<EndStatus, SubAgent["status"]>> = {
  success: "success",
  completed: "success",
  failed: "failed",
  interrupted: "failed",
  cancelled: "cancelled",
  stopped: "cancelled",
  blocked: "blocked",
};

const agentsById = new KeyedLists<SubAgent>((agent) => agent.agentId);

export function findAgent(
  { agents }: Pick<RunState, "agents">,
  agentId: string | undefined,
): SubAgent | undefined {
  return agentId === undefined ? undefined : agents[agentsById.find(agents, agentId)];
}

/** Changes a sub-agent, and creates it if no event has named it yet. */
function changeAgent(
  state: RunState,
  agentId: string,
  change: (agent: SubAgent) => Partial<SubAgent>,
): RunState {
  const { agents } = state;
  const index = agentsById.find(agents, agentId);
  const before = agents[index] ?? { agentId, name: agentId, status: "executing" };
  const after = Object.assign({}, before, change(before));
  return {
    ...state,
    agents: index < 0 ? agentsById.append(agents, after) : agentsById.replace(agents, index, after),
  };
}

export function startAgent(state: RunState, event: EventOf<"subagent_start">): RunState {
  const { agentId, name, parentId, callId } = event;
  // A parent must stand before its child, which is what keeps the tree free of cycles.
  const parent = parentId === undefined ? -1 : agentsById.find(state.agents, parentId);
  const own = agentsById.find(state.agents, agentId);
  const known = parent >= 0 && (own < 0 || parent < own);
  return changeAgent(state, agentId, () => ({
    name,
    callId,
    parentId: known ? parentId : undefined,
  }));
}

export function endAgent(
  state: RunState,
  agentId: string,
  status: EndStatus = "success",
): RunState {
  return changeAgent(state, agentId, (agent) =>
    agent.status === "executing" ? { status: END_STATUS[status] } : {},
  );
}

export function recordReport(state: RunState, event: EventOf<"agent_update">): RunState {
  const report = event.message?.trim();
  const title = event.title?.trim();
  const change = {
    ...(report ? { report } : {}),
    ...(title ? { title: `${event.emoji?.trim() ?? ""} ${title}`.trimStart() } : {}),
  };
  if (!report && !title) return state;
  if (event.agentId === undefined) return { ...state, ...change };
  return changeAgent(state, event.agentId, () => change);
}

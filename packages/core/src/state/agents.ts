import type { EventOf } from "../events.ts";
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

/** Changes a sub-agent, and creates it if no event has named it yet. */
function changeAgent(
  state: RunState,
  agentId: string,
  change: (agent: SubAgent) => Partial<SubAgent>,
): RunState {
  const index = state.agents.findLastIndex((agent) => agent.agentId === agentId);
  const before = state.agents[index] ?? { agentId, name: agentId, status: "executing" };
  const after = { ...before, ...change(before) };
  return {
    ...state,
    agents: index < 0 ? [...state.agents, after] : state.agents.with(index, after),
  };
}

export function startAgent(state: RunState, event: EventOf<"subagent_start">): RunState {
  const { agentId, name, parentId, callId } = event;
  // A parent must stand before its child, which is what keeps the tree free of cycles.
  const parent = state.agents.find((it) => it.agentId === parentId || it.agentId === agentId);
  const known = parent !== undefined && parent.agentId !== agentId;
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

import type { AgentEvent, EventOf } from "@underway/core";
import type { Update } from "./updates.ts";

const UNNAMED = "agent";

/** The sub-agents at work in one turn. One that is given more work later is shown as a new one. */
export class SubAgents {
  readonly #titles: ReadonlyMap<string, string | undefined>;
  readonly #emit: (event: AgentEvent) => void;
  /** By session. */
  readonly #shown = new Map<string, EventOf<"subagent_start">>();
  readonly #idle = new Set<string>();
  #count = 0;

  /** `titles` has every sub-agent's session. */
  constructor(titles: ReadonlyMap<string, string | undefined>, emit: (event: AgentEvent) => void) {
    this.#titles = titles;
    this.#emit = emit;
  }

  /** The id for a session's events, or nothing for the main session. */
  idOf(sessionId: string): string | undefined {
    if (!this.#titles.has(sessionId)) return undefined;
    return (this.#shown.get(sessionId) ?? this.#show(sessionId, {})).agentId;
  }

  update(update: Extract<Update, { sessionUpdate: "subagent_update" }>, parent: string): void {
    const { sessionId, state, description: message } = update;
    if (state?.state === "running" && this.#idle.delete(sessionId)) this.#shown.delete(sessionId);
    const known = this.#shown.get(sessionId) ?? { parentId: this.idOf(parent) };
    const { agentId } = this.#show(sessionId, known);
    if (message) this.#emit({ type: "agent_update", agentId, message });
    if (state?.state !== "idle") return;
    this.#idle.add(sessionId);
    this.#emit({ type: "subagent_end", agentId, status: statusOf(state.stopReason) });
  }

  #show(
    sessionId: string,
    known: { agentId?: string; parentId?: string },
  ): EventOf<"subagent_start"> {
    const { agentId = `agent-${++this.#count}`, parentId } = known;
    const name = this.#titles.get(sessionId) || UNNAMED;
    const start = { type: "subagent_start", agentId, name, parentId } as const;
    this.#shown.set(sessionId, start);
    this.#emit(start);
    return start;
  }
}

function statusOf(stopReason = "end_turn"): "success" | "cancelled" | "failed" {
  if (stopReason === "end_turn") return "success";
  return stopReason === "cancelled" ? "cancelled" : "failed";
}

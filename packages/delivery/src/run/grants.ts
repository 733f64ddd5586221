import type { EventOf } from "@underway/core";
import { type RunState, toolsOf } from "@underway/core/state";
import { lineageOf } from "./reports.ts";

/** One "Always allow". It is plain JSON, and holds only while the one who gave it may approve. */
export interface Grant {
  readonly tool: string;
  /** The names of the sub-agents down to the tool's owner. Missing for the agent's own tool. */
  readonly subAgent?: string;
  /** The id of the approver who gave it. */
  readonly by: string;
}

type Call = Pick<EventOf<"approval_request">, "callId" | "toolName" | "agentId">;

/** The "Always allow" choices that apply to one run. */
export class Grants {
  readonly #grants: Grant[];
  readonly #tools: Set<string> | undefined;
  readonly #approvers: readonly string[];

  /** Both `grants` and `tools`, its older form, are added to in place. */
  constructor(approvers: readonly string[], grants: Grant[] = [], tools?: Set<string>) {
    this.#approvers = approvers;
    this.#grants = grants;
    this.#tools = tools;
  }

  covers(call: Call, state: RunState): boolean {
    const subAgent = subAgentOf(call, state);
    if (subAgent === undefined && this.#approvers.length > 0 && this.#tools?.has(call.toolName)) {
      return true;
    }
    return this.#grants.some(
      (it) =>
        it.tool === call.toolName && it.subAgent === subAgent && this.#approvers.includes(it.by),
    );
  }

  add(call: Call, state: RunState, by: string): void {
    const subAgent = subAgentOf(call, state);
    this.#grants.push({ tool: call.toolName, subAgent, by });
    if (subAgent === undefined) this.#tools?.add(call.toolName);
  }
}

/** By names, since a sub-agent has a new id each time that it is started. */
function subAgentOf(call: Call, state: RunState): string | undefined {
  const agentId = call.agentId ?? toolsOf(state).find((it) => it.callId === call.callId)?.agentId;
  if (agentId === undefined) return undefined;
  const names = lineageOf(state, agentId).map(({ name }) => name);
  return JSON.stringify(names.length > 0 ? names : [agentId]);
}

import type { EventOf, GrantScope, User } from "@underway/core";
import { findCall, isGrantable } from "@underway/core/internal";
import { type Approval, isRisky, type RunState } from "@underway/core/state";
import { lineageOf } from "./reports.ts";

/** One "Always allow". It is plain JSON, and holds only while the one who gave it may approve. */
export interface Grant {
  readonly tool: string;
  /** The names of the sub-agents down to the tool's owner. Missing for the agent's own tool. */
  readonly subAgent?: string;
  /** Without it, the grant covers every call of the tool below high risk. */
  readonly scope?: GrantScope;
  /** The id of the approver who gave it. */
  readonly by: string;
  /** Their display name at that time. */
  readonly byName?: string;
}

type Call = Pick<Approval, "callId" | "toolName" | "risk" | "scope" | "once"> &
  Pick<EventOf<"approval_request">, "agentId">;

/** The "Always allow" choices that apply to one run. */
export class Grants {
  readonly #grants: Grant[];
  readonly #tools: Set<string> | undefined;
  readonly #approvers: () => readonly string[];

  /** Both `grants` and `tools`, its older form, are added to in place. */
  constructor(approvers: () => readonly string[], grants: Grant[] = [], tools?: Set<string>) {
    this.#approvers = approvers;
    this.#grants = grants;
    this.#tools = tools;
  }

  /** What covers a call, if anything does. The older form does not know who gave it. */
  coverFor(call: Call, state: RunState): { readonly giver?: User } | undefined {
    if (!isGrantable(call)) return undefined;
    const subAgent = subAgentOf(call, state);
    const grant = this.#grants.find(
      (it) =>
        it.tool === call.toolName &&
        it.subAgent === subAgent &&
        this.#approvers().includes(it.by) &&
        fits(it.scope, call),
    );
    if (grant) return { giver: { id: grant.by, name: grant.byName } };
    const isListed = subAgent === undefined && this.#tools?.has(call.toolName);
    return isListed && this.#approvers().length > 0 && fits(undefined, call) ? {} : undefined;
  }

  add(call: Call, state: RunState, { id: by, name: byName }: User): void {
    const subAgent = subAgentOf(call, state);
    const { toolName: tool, scope } = call;
    this.#grants.push({ tool, subAgent, by, byName, ...(scope && { scope: { ...scope } }) });
    // A name alone would stand for every command.
    if (subAgent === undefined && scope?.command === undefined) this.#tools?.add(tool);
  }
}

function fits(granted: GrantScope | undefined, call: Call): boolean {
  if (granted === undefined) return !isRisky(call);
  return granted.folder === call.scope?.folder && granted.command === call.scope.command;
}

/** By names, since a sub-agent has a new id each time that it is started. */
function subAgentOf(call: Call, state: RunState): string | undefined {
  const agentId = call.agentId ?? findCall(state, call.callId)?.entry.agentId;
  if (agentId === undefined) return undefined;
  const names = lineageOf(state, agentId).map(({ name }) => name);
  return JSON.stringify(names.length > 0 ? names : [agentId]);
}

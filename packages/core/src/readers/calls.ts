import type { ConfirmRequest } from "../agent.ts";
import type { AgentEvent, EventOf } from "../events.ts";

/** A tool call, as a framework names it. */
export interface Call {
  toolCallId: string;
  toolName: string;
  input?: unknown;
  title?: string;
}

export type CallEnding = Pick<EventOf<"tool_execution_end">, "status" | "result" | "error">;

/** Gives every tool call one start, one end, and an id that is unique within the run. */
export class CallTracker {
  /** From the framework's id to ours, which differ when a server numbers each step's calls from zero. */
  readonly #open = new Map<string, string>();
  readonly #uses = new Map<string, number>();
  readonly #names = new Map<string, string>();
  readonly #agentId: string | undefined;

  /** Each sub-agent has a tracker of its own. */
  constructor(agentId?: string) {
    this.#agentId = agentId;
  }

  /** Our id for a call that is open. The name must match too, since another agent may use its id. */
  idOf({ toolCallId, toolName }: Call): string | undefined {
    return this.#names.get(toolCallId) === toolName ? this.#open.get(toolCallId) : undefined;
  }

  approvalOf(call: Call): ConfirmRequest {
    const { toolName, input: args } = call;
    return { callId: this.idOf(call), toolName, args, agentId: this.#agentId };
  }

  /** The model has named a tool and is still writing its arguments. */
  *announce(call: Call): Generator<AgentEvent> {
    yield* this.#ensureStarted(call, { pending: true });
  }

  *run(call: Call): Generator<AgentEvent> {
    const callId = this.#open.get(call.toolCallId);
    if (callId === undefined) yield* this.#ensureStarted(call);
    else yield { type: "tool_execution_update", callId, args: call.input };
  }

  /** Each preliminary result replaces the last, so it is a `message`, which does not append. */
  *update(call: Call, output: unknown): Generator<AgentEvent> {
    const callId = yield* this.#ensureStarted(call);
    yield { type: "tool_execution_update", callId, ...progressOf(output) };
  }

  *end(call: Call, ending: CallEnding): Generator<AgentEvent> {
    const callId = yield* this.#ensureStarted(call);
    this.#open.delete(call.toolCallId);
    yield { type: "tool_execution_end", callId, ...ending };
  }

  /** A stream that resumes after an approval opens with a result that had no call before it. */
  *#ensureStarted(call: Call, extra?: { pending: true }): Generator<AgentEvent, string> {
    const { toolCallId, toolName, input, title } = call;
    const openId = this.#open.get(toolCallId);
    if (openId !== undefined) return openId;

    const use = (this.#uses.get(toolCallId) ?? 0) + 1;
    const agentId = this.#agentId;
    const id = agentId === undefined ? toolCallId : `${agentId}/${toolCallId}`;
    const callId = use === 1 ? id : `${id}#${use}`;
    this.#names.set(toolCallId, toolName);
    this.#uses.set(toolCallId, use);
    this.#open.set(toolCallId, callId);
    yield { type: "tool_execution_start", callId, toolName, args: input, title, agentId, ...extra };
    return callId;
  }
}

function progressOf(output: unknown): { message?: string; progress?: number; total?: number } {
  if (typeof output === "string") return { message: output };
  if (typeof output !== "object" || output === null) return {};
  const { message, status, progress, total }: Record<string, unknown> = { ...output };
  return {
    message: [message, status].find((value) => typeof value === "string"),
    progress: typeof progress === "number" ? progress : undefined,
    total: typeof total === "number" ? total : undefined,
  };
}

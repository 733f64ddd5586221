import type { AgentEvent, EventOf } from "../events.ts";
import type { CallFields } from "./ai-sdk-parts.ts";

type Ending = Pick<EventOf<"tool_execution_end">, "status" | "result" | "error">;

/** Gives every tool call one start, one end, and an id that is unique within the run. */
export class CallTracker {
  /** From the SDK's id to ours, which differ when a server numbers each step's calls from zero. */
  readonly #open = new Map<string, string>();
  readonly #uses = new Map<string, number>();

  /** The model has named a tool and is still writing its arguments. */
  *announce(call: CallFields): Generator<AgentEvent> {
    yield* this.#ensureStarted(call, { pending: true });
  }

  *run(call: CallFields): Generator<AgentEvent> {
    const callId = this.#open.get(call.toolCallId);
    if (callId === undefined) yield* this.#ensureStarted(call);
    else yield { type: "tool_execution_update", callId, args: call.input };
  }

  /** Each preliminary result replaces the last, so it is a `message`, which does not append. */
  *update(call: CallFields, output: unknown): Generator<AgentEvent> {
    const callId = yield* this.#ensureStarted(call);
    yield { type: "tool_execution_update", callId, ...progressOf(output) };
  }

  *end(call: CallFields, ending: Ending): Generator<AgentEvent> {
    const callId = yield* this.#ensureStarted(call);
    this.#open.delete(call.toolCallId);
    yield { type: "tool_execution_end", callId, ...ending };
  }

  /** A stream that resumes after an approval opens with a result that had no call before it. */
  *#ensureStarted(call: CallFields, extra?: { pending: true }): Generator<AgentEvent, string> {
    const { toolCallId, toolName, input, title } = call;
    const openId = this.#open.get(toolCallId);
    if (openId !== undefined) return openId;

    const use = (this.#uses.get(toolCallId) ?? 0) + 1;
    const callId = use === 1 ? toolCallId : `${toolCallId}#${use}`;
    this.#uses.set(toolCallId, use);
    this.#open.set(toolCallId, callId);
    yield { type: "tool_execution_start", callId, toolName, args: input, title, ...extra };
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

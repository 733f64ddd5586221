import { isDeepStrictEqual } from "node:util";
import type { ToolCall, ToolMessage } from "@ag-ui/core";
import { AgentError, type AgentEvent, type EventOf } from "@underway/core";
import { textOf } from "./messages.ts";
import type { Remote } from "./remote-run.ts";
import type { Thread } from "./thread.ts";

type Opening = Remote<"TOOL_CALL_START" | "TOOL_CALL_CHUNK">;
type Ending = Pick<EventOf<"tool_execution_end">, "status" | "result" | "error">;
type Shown = Pick<EventOf<"approval_request">, "toolName" | "args" | "agentId" | "callId">;

interface Call {
  /** Ours, since an endpoint may use its own id again once a call has ended. */
  readonly callId: string;
  readonly agentId?: string;
  /** Shared with the thread, which so gets the arguments as they arrive. */
  readonly sent: ToolCall["function"];
  phase: "arguments" | "running" | "denied" | "ended";
}

export interface PausedCalls {
  readonly calls: readonly [id: string, Call][];
  readonly count: number;
}

/** The tool calls of one turn, by the endpoint's ids. They outlive an interrupt. */
export class Calls {
  readonly #thread: Thread;
  readonly #calls = new Map<string, Call>();
  #count = 0;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  get paused(): PausedCalls {
    return { calls: [...this.#calls], count: this.#count };
  }

  /** Call it once the thread has been restored. */
  restore({ calls, count }: PausedCalls): void {
    this.#count = count;
    for (const [id, call] of calls) {
      const shared = this.#thread.findCall(id)?.function;
      const isShared = shared !== undefined && isDeepStrictEqual(shared, call.sent);
      this.#calls.set(id, isShared ? { ...call, sent: shared } : call);
    }
  }

  *start(id: string, event: Opening): Generator<AgentEvent> {
    const { toolCallName: name, parentMessageId, subagentRunId: agentId } = event;
    const known = this.#calls.get(id);
    if (known && known.phase !== "ended") {
      // A resumed run may tell of the interrupted call again.
      known.sent.arguments = "";
      if (known.phase === "running") known.phase = "arguments";
      return;
    }
    if (name === undefined) throw new AgentError("protocol", `The call ${id} has no name.`);
    const sent = { name, arguments: "" };
    const callId = known ? `${id}#${++this.#count}` : id;
    this.#calls.set(id, { callId, agentId, sent, phase: "arguments" });
    this.#thread.addCall({ id, type: "function", function: sent }, parentMessageId, agentId);
    yield { type: "tool_execution_start", callId, toolName: name, agentId, pending: true };
  }

  /** A chunked call has no end of its own: it runs once its arguments are a whole object. */
  *chunk(id: string, event: Remote<"TOOL_CALL_CHUNK">): Generator<AgentEvent> {
    const phase = this.#calls.get(id)?.phase;
    const isAgain = phase !== "arguments" && event.toolCallName !== undefined;
    if (phase === undefined || isAgain) yield* this.start(id, event);
    const { delta = "" } = event;
    this.addArguments(id, delta);
    if (delta.trimEnd().endsWith("}") && typeof this.shown(id)?.args === "object") {
      yield* this.run(id);
    }
  }

  addArguments(id: string, delta: string): void {
    const call = this.#calls.get(id);
    if (!call)
      throw new AgentError("protocol", `Arguments came for ${id}, which was never started.`);
    call.sent.arguments += delta;
  }

  *run(id: string): Generator<AgentEvent> {
    const call = this.#calls.get(id);
    if (call?.phase !== "arguments") return;
    call.phase = "running";
    yield { type: "tool_execution_start", ...describe(call) };
  }

  *result({ toolCallId, content, error }: ToolMessage): Generator<AgentEvent> {
    const status = error ? "failed" : "success";
    yield* this.end(toolCallId, { status, result: parsed(textOf(content)) });
  }

  *end(id: string, ending: Ending): Generator<AgentEvent> {
    yield* this.run(id);
    const call = this.#calls.get(id);
    if (!call) return;
    const { callId, agentId, phase } = call;
    call.phase = "ended";
    if (phase === "running") yield { type: "tool_execution_end", callId, agentId, ...ending };
  }

  deny(id: string): void {
    const call = this.#calls.get(id);
    if (call) call.phase = "denied";
  }

  /** A call that is still open, as the chat knows it. */
  shown(id: string): Shown | undefined {
    const call = this.#calls.get(id);
    return call?.phase === "arguments" || call?.phase === "running" ? describe(call) : undefined;
  }
}

function describe({ callId, agentId, sent }: Call): Shown {
  return { callId, agentId, toolName: sent.name, args: parsed(sent.arguments) };
}

/** An object or a list if the text is one, and otherwise the text. */
function parsed(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return text || undefined;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

import type { AgentEvent } from "../events.ts";
import { toFailure } from "../failure.ts";
import type { CallEnding } from "./calls.ts";
import { parseIfJson } from "./json-text.ts";
import { GraphCalls } from "./langgraph-calls.ts";
import type { Interrupt } from "./langgraph-interrupts.ts";
import {
  isAtTokenLimit,
  type Message,
  messagesIn,
  reasoningOf,
  textOf,
} from "./langgraph-messages.ts";
import { endAtTokenLimit } from "./reader.ts";

/** The node that runs tools, as `createAgent` and `ToolNode` name it. */
const TOOLS_NODE = "tools";

interface Metadata {
  readonly langgraph_node?: string;
  readonly lc_agent_name?: string;
}

type ToolEvent = { toolCallId?: string; name: string } & (
  | { event: "on_tool_start"; input: unknown }
  | { event: "on_tool_event"; data: unknown }
  | { event: "on_tool_end"; output: unknown }
  | { event: "on_tool_error"; error: unknown }
);

/** The namespace has a `node:task` for each subgraph that the chunk comes from. */
type Chunk =
  | [namespace: string[], "messages", [Message, Metadata]]
  | [namespace: string[], "updates", { __interrupt__?: Interrupt[] }]
  | [namespace: string[], "tools", ToolEvent];

interface SubAgent {
  readonly parentId: string | undefined;
  readonly callId: string | undefined;
}

/**
 * Turns the chunks of one graph's run into events, across its pauses. A graph that a tool invokes is
 * a sub-agent. Any other subgraph is part of the graph that holds it, and so writes the answer.
 */
export class LangGraphTranslator {
  readonly calls = new GraphCalls();
  /** By id, since each graph above the one that was interrupted reports it again. */
  readonly #interrupts = new Map<string, Interrupt>();
  readonly #subAgents = new Map<string, SubAgent>();
  #isAtTokenLimit = false;

  *translate(chunk: unknown): Generator<AgentEvent> {
    const [namespace, mode, data] = chunk as Chunk;
    const [agentId, parentId] = agentsOf(namespace);
    if (agentId !== undefined && !this.#subAgents.has(agentId)) {
      const name = mode === "messages" ? data[1].lc_agent_name : undefined;
      yield this.#startSubAgent(agentId, parentId, name);
    }
    if (mode === "messages") yield* this.#readMessage(data[0], data[1], agentId);
    else if (mode === "tools") yield* this.#readTool(data, agentId);
    else if (mode === "updates") this.#readUpdate(data, agentId);
  }

  takeInterrupts(): Interrupt[] {
    const interrupts = [...this.#interrupts.values()];
    this.#interrupts.clear();
    return interrupts;
  }

  *finish(): Generator<AgentEvent, undefined> {
    if (this.#isAtTokenLimit) yield endAtTokenLimit();
  }

  *#readMessage(message: Message, about: Metadata, agentId?: string): Generator<AgentEvent> {
    const { type, id: segment, tool_call_id: callId, usage_metadata: usage } = message;
    if (type === "tool" && callId) yield* this.#end(callId, agentId, endingOf(message));
    if (type !== "ai") return;
    if (usage) {
      yield { type: "usage", inputTokens: usage.input_tokens, outputTokens: usage.output_tokens };
    }
    // What a model writes inside a tool is not the answer.
    if (agentId !== undefined || about.langgraph_node === TOOLS_NODE) return;
    const [reasoning, text] = [reasoningOf(message), textOf(message)];
    if (reasoning) yield { type: "thinking_delta", text: reasoning };
    if (text) yield { type: "text_delta", text, segment };
  }

  *#readTool(event: ToolEvent, agentId: string | undefined): Generator<AgentEvent> {
    const { name: toolName, toolCallId = toolName } = event;
    const call = { toolCallId, toolName };
    switch (event.event) {
      case "on_tool_start":
        return yield* this.calls.start({ ...call, input: parseIfJson(event.input) }, agentId);
      case "on_tool_event":
        return yield* this.calls.update(call, agentId, event.data);
      case "on_tool_end":
        return yield* this.#end(toolCallId, agentId, endingOf(event.output));
      case "on_tool_error": {
        const error = toFailure(event.error).message;
        return yield* this.#end(toolCallId, agentId, { status: "failed", error });
      }
    }
  }

  #readUpdate(update: { __interrupt__?: Interrupt[] }, agentId: string | undefined): void {
    const { __interrupt__: interrupts, ...byNode } = update;
    if (interrupts?.length === 0) {
      throw new Error("The graph stopped at a breakpoint. To ask in the chat, call interrupt().");
    }
    for (const interrupt of interrupts ?? []) this.#interrupts.set(interrupt.id, interrupt);
    for (const message of Object.values(byNode).flatMap(messagesIn)) {
      if (message.tool_call_id) this.calls.save(message.tool_call_id, agentId);
      if (message.type !== "ai") continue;
      if (agentId === undefined) this.#isAtTokenLimit = isAtTokenLimit(message);
      for (const { id, name: toolName, args: input } of message.tool_calls ?? []) {
        if (id) this.calls.propose({ toolCallId: id, toolName, input }, agentId);
      }
    }
  }

  /** The stream does not say which call started a sub-agent, so that is known only if one is running. */
  #startSubAgent(agentId: string, parentId: string | undefined, name?: string): AgentEvent {
    const running = this.calls.running().filter((call) => call.agentId === parentId);
    const caller = running.length === 1 ? running[0] : undefined;
    const callId = caller && this.calls.idOf(caller);
    this.#subAgents.set(agentId, { parentId, callId });
    name ??= caller?.toolName ?? "agent";
    return { type: "subagent_start", agentId, name, parentId, callId };
  }

  /** Ends a call, and its sub-agent. One whose call is unknown ends with the last that it could be. */
  *#end(id: string, agentId: string | undefined, ending: CallEnding): Generator<AgentEvent> {
    for (const event of this.calls.end(id, agentId, ending)) {
      yield event;
      if (event.type !== "tool_execution_end") continue;
      const isLast = this.calls.running().every((call) => call.agentId !== agentId);
      for (const [child, { parentId, callId }] of this.#subAgents) {
        const isOwn = callId === event.callId;
        if (!isOwn && !(isLast && parentId === agentId)) continue;
        this.#subAgents.delete(child);
        yield { type: "subagent_end", agentId: child, status: isOwn ? ending.status : "success" };
      }
    }
  }
}

/** The sub-agents that a namespace lies in, innermost first. */
function agentsOf(namespace: readonly string[]): string[] {
  return namespace.filter((task) => task.startsWith(`${TOOLS_NODE}:`)).reverse();
}

/** `output` is a tool message, unless the tool returned a command or was invoked by hand. */
function endingOf(output: unknown): CallEnding {
  const message: Message = Object(output);
  if (message.type !== "tool") return { status: "success", result: output };
  return message.status === "error"
    ? { status: "failed", error: textOf(message) }
    : { status: "success", result: textOf(message) };
}

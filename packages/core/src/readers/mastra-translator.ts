import type { ConfirmRequest } from "../agent.ts";
import type { AgentEvent } from "../events.ts";
import type { KnownPart } from "./ai-sdk-parts.ts";
import { PartTranslator } from "./ai-sdk-translator.ts";
import { type Call, CallTracker } from "./calls.ts";
import { ending } from "./reader.ts";

interface CallPayload {
  toolCallId: string;
  toolName: string;
  args?: unknown;
  title?: string;
}

/** The chunks that the reader uses, with only the fields that it uses. */
type Chunk =
  | { type: "step-start" | "abort" }
  | { type: "text-start" | "reasoning-start"; payload: { id: string } }
  | { type: "text-delta" | "reasoning-delta"; payload: { id: string; text: string } }
  | {
      type:
        | "tool-call-input-streaming-start"
        | "tool-call"
        | "tool-call-approval"
        | "tool-call-suspended"
        | "tool-output-denied";
      payload: CallPayload;
    }
  | { type: "tool-output"; payload: CallPayload & { output: unknown } }
  | {
      type: "tool-result";
      payload: CallPayload & { result: unknown; isError?: boolean; preliminary?: boolean };
    }
  | { type: "tool-error"; payload: CallPayload & { error: unknown } }
  | { type: "file"; payload: { base64?: string; mimeType: string } }
  | {
      type: "step-finish";
      payload: { output: { usage?: { inputTokens?: number; outputTokens?: number } } };
    }
  | { type: "finish"; payload: { stepResult: { reason?: string; rawReason?: string } } }
  | { type: "tripwire"; payload: { reason: string; retry?: boolean } }
  | { type: "error"; payload: { error: unknown } };

/** Mastra gives an agent each of its sub-agents as a tool with this prefix. */
const SUB_AGENT_TOOL = /^agent-/;

/**
 * Turns the chunks of one Mastra agent into events, across its pauses. Most chunks are the AI SDK's
 * parts in another wrapping. A sub-agent's come inside its call's `tool-output`.
 */
export class MastraTranslator {
  readonly #agentId: string | undefined;
  readonly #calls: CallTracker;
  readonly #parts: PartTranslator;
  /** Both by the id of the call. */
  readonly #subAgents = new Map<string, MastraTranslator>();
  readonly #waiting = new Map<string, Call>();
  #finish: KnownPart | undefined;

  constructor(agentId?: string) {
    this.#agentId = agentId;
    this.#calls = new CallTracker(agentId);
    this.#parts = new PartTranslator(this.#calls);
  }

  *translate(anyChunk: { readonly type: string }): Generator<AgentEvent> {
    const agentId = this.#agentId;
    for (const event of this.#read(anyChunk as Chunk)) {
      // A sub-agent ends with the call that started it.
      if (agentId === undefined) yield event;
      else if (event.type !== "run_end") yield { agentId, ...event };
    }
  }

  /** The first call that waits for approval, and the id by which Mastra takes the decision. */
  takeApproval(): { toolCallId: string; request: ConfirmRequest } | undefined {
    const [call] = this.#waiting.values();
    if (!call) return undefined;
    const { toolCallId } = call;
    this.#waiting.delete(toolCallId);
    const delegated = this.#subAgents.get(toolCallId)?.takeApproval();
    return { toolCallId, request: delegated?.request ?? this.#calls.approvalOf(call) };
  }

  *finish(): Generator<AgentEvent, undefined> {
    yield* this.#finish ? this.#parts.translate(this.#finish) : this.#parts.finish();
  }

  *#read(chunk: Chunk): Generator<AgentEvent> {
    switch (chunk.type) {
      case "tool-call-approval":
        this.#waiting.set(chunk.payload.toolCallId, callOf(chunk.payload));
        return;
      case "tool-call-suspended": {
        const message = `${chunk.payload.toolName} called suspend(), which a chat cannot resume. Use requireApproval or context.ask.`;
        yield ending("failed", "protocol", message);
        return;
      }
      case "tripwire":
        if (!chunk.payload.retry) yield ending("failed", "internal", chunk.payload.reason);
        return;
      case "tool-output":
        return yield* this.#readOutput(callOf(chunk.payload), chunk.payload.output);
      case "finish": {
        // The run ends only with the stream, since its end aborts whatever Mastra is still saving.
        const { reason, rawReason } = chunk.payload.stepResult;
        this.#finish = { type: "finish", finishReason: reason, rawFinishReason: rawReason };
        return;
      }
      default: {
        const part = partOf(chunk);
        if (part?.type === "tool-error" || (part?.type === "tool-result" && !part.preliminary)) {
          yield* this.#endSubAgent(part.toolCallId, part.type === "tool-error");
        }
        if (part) yield* this.#parts.translate(part);
      }
    }
  }

  *#readOutput(call: Call, output: unknown): Generator<AgentEvent> {
    const isChunk = typeof output === "object" && output !== null && "type" in output;
    if (!isChunk || !SUB_AGENT_TOOL.test(call.toolName)) {
      return yield* this.#calls.update(call, output);
    }
    let subAgent = this.#subAgents.get(call.toolCallId);
    if (!subAgent) {
      const callId = this.#calls.idOf(call) ?? call.toolCallId;
      const name = call.toolName.replace(SUB_AGENT_TOOL, "");
      subAgent = new MastraTranslator(callId);
      this.#subAgents.set(call.toolCallId, subAgent);
      yield { type: "subagent_start", agentId: callId, name, callId, parentId: this.#agentId };
    }
    yield* subAgent.translate({ ...output, type: String(output.type) });
  }

  *#endSubAgent(toolCallId: string, hasFailed: boolean): Generator<AgentEvent> {
    const subAgent = this.#subAgents.get(toolCallId);
    this.#subAgents.delete(toolCallId);
    const agentId = subAgent && subAgent.#agentId;
    if (agentId) yield { type: "subagent_end", agentId, status: hasFailed ? "failed" : "success" };
  }
}

function callOf({ toolCallId, toolName, args, title }: CallPayload): Call {
  return { toolCallId, toolName, input: args, title };
}

function partOf(chunk: Chunk): KnownPart | undefined {
  switch (chunk.type) {
    case "step-start":
      return { type: "start-step" };
    case "text-start":
    case "reasoning-start":
      return { type: chunk.type, id: chunk.payload.id };
    case "text-delta":
    case "reasoning-delta":
      return { type: chunk.type, id: chunk.payload.id, text: chunk.payload.text };
    case "tool-call-input-streaming-start":
      return { ...callOf(chunk.payload), type: "tool-input-start", id: chunk.payload.toolCallId };
    case "tool-call":
    case "tool-output-denied":
      return { ...callOf(chunk.payload), type: chunk.type };
    case "tool-result": {
      const { result, isError, preliminary } = chunk.payload;
      // Arguments that do not fit the schema give a result of `{ error: true, message }`.
      return isError || Object(result).error === true
        ? { ...callOf(chunk.payload), type: "tool-error", error: result }
        : { ...callOf(chunk.payload), type: "tool-result", output: result, preliminary };
    }
    case "tool-error":
      return { ...callOf(chunk.payload), type: "tool-error", error: chunk.payload.error };
    case "file": {
      const { base64, mimeType: mediaType } = chunk.payload;
      return base64 ? { type: "file", file: { base64, mediaType } } : undefined;
    }
    case "step-finish":
      return { type: "finish-step", usage: chunk.payload.output.usage };
    case "abort":
      return { type: "abort" };
    case "error":
      return { type: "error", error: chunk.payload.error };
    default:
      return undefined;
  }
}

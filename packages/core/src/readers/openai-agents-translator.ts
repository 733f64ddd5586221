import type { ConfirmRequest } from "../agent.ts";
import type { AgentEvent } from "../events.ts";
import { type Call, CallTracker } from "./calls.ts";
import { parseIfJson } from "./json-text.ts";
import { endAtTokenLimit } from "./reader.ts";

/** The SDK reports a tool that threw or timed out as ordinary output, in these words. */
const TOOL_FAILURE =
  /^(An error occurred while (running the tool|parsing tool)|Tool '.*' timed out)/;
/** The names that the Responses API and the AI SDK's adapter give to a piece of reasoning. */
const REASONING_DELTA = /^(response\.reasoning(_summary)?_text\.delta|reasoning-delta)$/;

/** What is used of the SDK's `RunItem`. */
export interface OpenAiItem {
  readonly toolName?: string | undefined;
  readonly output?: unknown;
  readonly rawItem: {
    readonly type: string;
    readonly id?: string | undefined;
    readonly callId?: string | undefined;
    readonly name?: string | undefined;
    readonly status?: string | undefined;
    readonly arguments?: string | undefined;
    /** A shell or computer call has this in place of arguments, and a patch has `operation`. */
    readonly action?: unknown;
    readonly operation?: unknown;
  };
}

/** An event of the model's own API, which the SDK passes on untouched. */
interface ModelEvent {
  type?: string;
  delta?: unknown;
  choices?: {
    delta?: { reasoning?: unknown; reasoning_content?: unknown };
    finish_reason?: string | null;
  }[];
}

type ModelData =
  | { type: "response_started" }
  | { type: "output_text_delta"; delta: string; itemId?: string }
  | { type: "model"; event: ModelEvent };

type KnownEvent =
  | { type: "raw_model_stream_event"; data: ModelData }
  | { type: "run_item_stream_event"; name: string; item: OpenAiItem }
  | { type: "agent_updated_stream_event"; agent: { name: string } };

interface Tokens {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** Turns the stream events of one run of the OpenAI Agents SDK into events, across its pauses. */
export class OpenAiAgentsTranslator {
  readonly #calls = new CallTracker();
  #counted: Tokens = { inputTokens: 0, outputTokens: 0 };
  #responses = 0;
  /** Whether there has been text since the last tool call. */
  #hasAnswer = false;
  #isAtTokenLimit = false;

  *translate(anyEvent: { readonly type: string }): Generator<AgentEvent> {
    // An event of any other kind falls through the switch.
    const event = anyEvent as KnownEvent;
    switch (event.type) {
      case "raw_model_stream_event":
        return yield* this.#readModel(event.data);
      case "run_item_stream_event":
        return yield* this.#readItem(event.name, event.item);
      case "agent_updated_stream_event":
        // After a hand-off the new agent writes the answer, so it is no sub-agent.
        yield { type: "agent_update", title: event.agent.name };
    }
  }

  /** Only the run's running total includes the agents that are used as tools. */
  *usage(total: Tokens): Generator<AgentEvent> {
    const inputTokens = total.inputTokens - this.#counted.inputTokens;
    const outputTokens = total.outputTokens - this.#counted.outputTokens;
    this.#counted = { inputTokens: total.inputTokens, outputTokens: total.outputTokens };
    if (inputTokens > 0 || outputTokens > 0) yield { type: "usage", inputTokens, outputTokens };
  }

  /** The calls of an agent that is used as a tool are not in the stream, and so have no `callId`. */
  approvalOf(item: OpenAiItem): ConfirmRequest {
    return this.#calls.approvalOf(callOf(item));
  }

  *finish(finalOutput: unknown): Generator<AgentEvent, undefined> {
    // With `toolUseBehavior`, a tool's output is the answer.
    if (!this.#hasAnswer && typeof finalOutput === "string" && finalOutput !== "") {
      yield { type: "text_delta", text: finalOutput };
    }
    if (this.#isAtTokenLimit) yield endAtTokenLimit();
  }

  *#readModel(data: ModelData): Generator<AgentEvent> {
    switch (data.type) {
      case "response_started":
        this.#responses += 1;
        this.#isAtTokenLimit = false;
        return;
      case "output_text_delta": {
        this.#hasAnswer = true;
        const segment = `text-${this.#responses}-${data.itemId ?? ""}`;
        yield { type: "text_delta", text: data.delta, segment };
        return;
      }
      case "model": {
        const { type = "", delta, choices } = data.event;
        const choice = choices?.[0];
        if (choice?.finish_reason === "length") this.#isAtTokenLimit = true;
        const text = REASONING_DELTA.test(type)
          ? delta
          : (choice?.delta?.reasoning ?? choice?.delta?.reasoning_content);
        if (typeof text === "string" && text !== "") yield { type: "thinking_delta", text };
      }
    }
  }

  *#readItem(name: string, item: OpenAiItem): Generator<AgentEvent> {
    const { output, rawItem } = item;
    if (name === "tool_called" || name === "handoff_requested") {
      this.#hasAnswer = false;
      if (rawItem.type !== "hosted_tool_call") return yield* this.#calls.run(callOf(item));
      // The provider has run it already, and no output follows.
      const status = rawItem.status === "failed" ? "failed" : "success";
      if (rawItem.name !== "mcp_approval_request") yield* this.#calls.end(callOf(item), { status });
    } else if (name === "tool_output" || name === "handoff_occurred") {
      const hasFailed = typeof output === "string" && TOOL_FAILURE.test(output);
      yield* this.#calls.end(
        callOf(item),
        hasFailed ? { status: "failed", error: output } : { status: "success", result: output },
      );
    }
  }
}

function callOf({ toolName, rawItem }: OpenAiItem): Call {
  return {
    toolCallId: rawItem.callId ?? rawItem.id ?? "",
    toolName: rawItem.name ?? toolName ?? rawItem.type.replace(/_call$/, ""),
    input: parseIfJson(rawItem.arguments) ?? rawItem.action ?? rawItem.operation,
  };
}

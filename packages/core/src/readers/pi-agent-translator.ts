import { classifyError } from "../classify-error.ts";
import type { AgentEvent } from "../events.ts";
import { endAtTokenLimit, endWithoutFinish, type RunEnd, type Translator } from "./reader.ts";

/** Any of pi agent-core's events. Kinds that are not known here are skipped. */
export interface PiEvent {
  readonly type: string;
}

interface Block {
  readonly type: string;
  readonly text?: string;
}

interface Message {
  readonly role: string;
  readonly content: readonly Block[];
  readonly usage?: { input: number; output: number; cost?: { total: number } };
  readonly stopReason?: string;
  readonly errorMessage?: string;
}

type ToolResult = { readonly content?: readonly Block[]; readonly details?: unknown } | undefined;

type KnownEvent =
  | {
      type: "message_update";
      assistantMessageEvent: { type: string; contentIndex: number; delta?: string };
    }
  | { type: "message_end"; message: Message }
  | { type: "tool_execution_start"; toolCallId: string; toolName: string; args: unknown }
  | { type: "tool_execution_update"; toolCallId: string; partialResult: ToolResult }
  | { type: "tool_execution_end"; toolCallId: string; result: ToolResult; isError: boolean }
  | { type: "agent_end"; messages: readonly Message[] };

export class PiTranslator implements Translator<PiEvent> {
  /** The text so far of each block of the message that is being written. */
  readonly #streamed = new Map<number, string>();
  #messageCount = 0;

  *translate(anyEvent: PiEvent): Generator<AgentEvent> {
    // An event of any other kind falls through the switch.
    const event = anyEvent as KnownEvent;
    switch (event.type) {
      case "message_update": {
        const { type, contentIndex, delta } = event.assistantMessageEvent;
        if (delta && type === "thinking_delta") yield { type, text: delta };
        if (delta && type === "text_delta") {
          this.#streamed.set(contentIndex, (this.#streamed.get(contentIndex) ?? "") + delta);
          yield { type, text: delta, segment: this.#segment(contentIndex) };
        }
        return;
      }
      case "message_end":
        if (event.message.role === "assistant") yield* this.#endMessage(event.message);
        return;
      case "tool_execution_start": {
        const { type, toolName, args } = event;
        yield { type, callId: this.#callId(event), toolName, args };
        return;
      }
      case "tool_execution_update": {
        // Tools send either a note or all of their output so far. The last line suits both.
        const message = textOf(event.partialResult).trimEnd().split("\n").at(-1);
        if (message) yield { type: event.type, callId: this.#callId(event), message };
        return;
      }
      case "tool_execution_end": {
        const text = textOf(event.result);
        const call = { type: event.type, callId: this.#callId(event) };
        yield event.isError
          ? { ...call, status: "failed", error: text }
          : { ...call, status: "success", result: text || event.result?.details };
        return;
      }
      case "agent_end":
        yield endOf(event.messages.findLast((message) => message.role === "assistant"));
    }
  }

  *finish(): Generator<AgentEvent> {
    yield endWithoutFinish();
  }

  /** The finished message overrides the streamed text. A model that cannot stream sends only this. */
  *#endMessage({ content, usage }: Message): Generator<AgentEvent> {
    for (const [index, { type, text }] of content.entries()) {
      if (type === "text" && text && text !== this.#streamed.get(index)) {
        yield { type: "text_replace", text, segment: this.#segment(index) };
      }
    }
    if (usage?.input || usage?.output) {
      const costUsd = usage.cost?.total || undefined;
      yield { type: "usage", inputTokens: usage.input, outputTokens: usage.output, costUsd };
    }
    this.#streamed.clear();
    this.#messageCount += 1;
  }

  #segment(index: number): string {
    return `text-${this.#messageCount}-${index}`;
  }

  /** Some providers number their calls afresh in each message. */
  #callId({ toolCallId }: { readonly toolCallId: string }): string {
    return `${this.#messageCount}-${toolCallId}`;
  }
}

function textOf(result: ToolResult): string {
  return (result?.content ?? []).flatMap((block) => block.text ?? []).join("\n");
}

function endOf(last: Message | undefined): RunEnd {
  if (last?.stopReason === "aborted") return { type: "run_end", outcome: "stopped" };
  if (last?.stopReason === "length") return endAtTokenLimit();
  if (last?.stopReason !== "error") return { type: "run_end", outcome: "completed" };
  const message = last.errorMessage ?? "The model ended with an error.";
  // pi keeps only an error's words, and providers' clients begin those with the HTTP status.
  const statusCode = Number(/^[45]\d\d\b/.exec(message)?.[0]);
  return { type: "run_end", outcome: "failed", error: classifyError({ message, statusCode }) };
}

import { type EventOf, fromAiSdk, toFailure } from "@underway/core";
import {
  jsonSchema,
  type ModelMessage,
  streamText,
  type TextStreamPart,
  type ToolSet,
  type TypedToolCall,
  wrapLanguageModel,
} from "ai";
import type { Model } from "./model.ts";
import { REPORT_ALIAS, REPORT_TOOL } from "./report.ts";
import type { LoopTool, Run } from "./run.ts";
import { type Tap, tapped } from "./tap.ts";

export interface StepRequest {
  /** Unique within the run. */
  readonly id: number;
  readonly model: Model;
  readonly system: string | undefined;
  readonly messages: ModelMessage[];
  readonly tools: ToolSet;
  readonly mustAnswer: boolean;
}

export interface ModelCall {
  readonly toolCallId: string;
  readonly toolName: string;
  readonly input: unknown;
  readonly fault?: string;
}

/** What came of one call to the model. */
export interface Step {
  /** How the run would end if this step were its last. */
  end: EventOf<"run_end">;
  text: string;
  hasText: boolean;
  /** The model said that it was done, as opposed to waiting for results. */
  isDone: boolean;
  readonly calls: ModelCall[];
  /** The model's turn, as it must be sent back. */
  reply(): Promise<ModelMessage[]>;
}

/** The tools as the model sees them. None has `execute`, so the SDK can run nothing. */
export function toToolSet(tools: readonly LoopTool[]): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, input }) => [
      name,
      { description, inputSchema: "jsonSchema" in input ? jsonSchema(input.jsonSchema) : input },
    ]),
  );
}

/** Calls the model once, showing its words as they come and collecting its tool calls. */
export async function takeStep(request: StepRequest, run: Run): Promise<Step> {
  const { id, model, system, messages, tools, mustAnswer } = request;
  const onWords: Tap["onWords"] = (event) => {
    if (event.type === "thinking_delta") return run.emit(event);
    step.text += event.text;
    step.hasText ||= event.text.trim() !== "";
    run.emit({ type: "text_delta", text: event.text, segment: `${id}:${event.segment}` });
  };
  const result = streamText({
    model: tapped(mustAnswer ? withToolsForbidden(model) : model, { logger: run.logger, onWords }),
    system,
    messages,
    tools,
    abortSignal: run.context.signal,
    experimental_repairToolCall: async ({ toolCall }) =>
      toolCall.toolName === REPORT_ALIAS && REPORT_TOOL in tools
        ? { ...toolCall, toolName: REPORT_TOOL }
        : null,
    // Errors arrive in the stream as well. Without this hook the SDK would also print them.
    onError() {},
  });
  const step: Step = {
    end: { type: "run_end", outcome: "completed" },
    text: "",
    hasText: false,
    isDone: false,
    calls: [],
    reply: async () => (await result.response).messages.filter(({ role }) => role === "assistant"),
  };

  for await (const event of fromAiSdk(withoutCalls(result.fullStream, step))) {
    if (event.type === "run_end") step.end = event;
    else if (event.type !== "text_delta" && event.type !== "thinking_delta") run.emit(event);
  }
  return step;
}

/** Behind the SDK's back, which would fail a whole answer for a report that came with it. */
function withToolsForbidden(model: Model): Model {
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      transformParams: async ({ params }) => ({ ...params, toolChoice: { type: "none" } }),
    },
  });
}

/** A call is shown only once it has been judged, so its parts go to `step` instead. */
async function* withoutCalls(
  parts: AsyncIterable<TextStreamPart<ToolSet>>,
  step: Step,
): AsyncGenerator<TextStreamPart<ToolSet>> {
  for await (const part of parts) {
    if (part.type === "tool-call") step.calls.push(toCall(part));
    if (part.type === "finish") step.isDone = part.finishReason === "stop";
    if (!part.type.startsWith("tool-")) yield part;
  }
}

function toCall(part: TypedToolCall<ToolSet>): ModelCall {
  const { toolCallId, toolName } = part;
  const input: unknown = part.input;
  if (part.invalid) return { toolCallId, toolName, input, fault: toFailure(part.error).message };
  const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
  return { toolCallId, toolName, input, fault: isObject ? undefined : "Its input is no object." };
}

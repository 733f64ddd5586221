import type { EventOf } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { classifyError } from "@underway/core/readers";
import { generateText, jsonSchema, type ModelMessage, type ToolSet, type TypedToolCall } from "ai";
import { editCalls } from "./edit-calls.ts";
import type { Model } from "./model.ts";
import { rawCallAt } from "./raw-calls.ts";
import { REPORT_ALIAS, REPORT_TOOL } from "./report.ts";
import type { LoopTool, Run } from "./run.ts";
import type { StepText } from "./step-text.ts";
import { type Listener, streaming } from "./streaming.ts";

export interface StepRequest {
  readonly model: Model;
  readonly system: string | undefined;
  readonly messages: ModelMessage[];
  readonly tools: ToolSet;
  readonly mustAnswer: boolean;
  readonly text: StepText;
}

interface ModelCall {
  readonly toolCallId: string;
  readonly toolName: string;
  readonly input: unknown;
  readonly fault?: string;
}

/** What came of one call to the model. */
export interface Step {
  /** How the run would end if this step were its last. */
  end: EventOf<"run_end">;
  /** What the server refused the call with, if it did. */
  error?: unknown;
  text: string;
  /** It wrote a tool call as text, which is not in `text`. */
  hasRawCall: boolean;
  /** The model said that it was done, as opposed to waiting for results. */
  isDone: boolean;
  calls: readonly ModelCall[];
  /** The model's turn as it must be sent back, if it has calls. */
  reply: ModelMessage[];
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
  const { model, system, messages, tools, mustAnswer, text } = request;
  const step: Step = {
    end: { type: "run_end", outcome: "completed" },
    text: "",
    hasRawCall: false,
    isDone: false,
    calls: [],
    reply: [],
  };
  const listener: Listener = {
    logger: run.logger,
    onEvent(event) {
      if (event.type === "run_end") step.end = event;
      else if (event.type === "text_delta") text.add(event.segment ?? "", event.text);
      else run.emit(event);
    },
    onError: (error) => (step.error = error),
  };

  text.startTry();
  try {
    const result = await generateText({
      model: streaming(mustAnswer ? withToolsForbidden(model) : model, listener),
      // The SDK would wait unseen, and for a minute at most.
      maxRetries: 0,
      system,
      messages,
      tools,
      abortSignal: run.context.signal,
      experimental_repairToolCall: async ({ toolCall }) =>
        toolCall.toolName === REPORT_ALIAS && REPORT_TOOL in tools
          ? { ...toolCall, toolName: REPORT_TOOL }
          : null,
    });
    step.isDone = result.finishReason === "stop";
    step.calls = result.toolCalls.map(toCall);
    if (step.calls.length > 0) step.reply = result.response.messages.flatMap(toReply);
  } catch (error) {
    // The SDK has refused the prompt.
    step.end = { type: "run_end", outcome: "failed", error: classifyError(error) };
    step.error = error;
  }
  // A cut connection is not tried again: its text is kept, and the reader is offered Retry.
  if (step.end.outcome !== "failed") step.error = undefined;

  const rawCall = step.calls.length > 0 ? undefined : rawCallAt(text.text, Object.keys(tools));
  step.hasRawCall = rawCall !== undefined;
  if (rawCall !== undefined) text.cutAt(rawCall);
  step.text = text.text;
  if (step.end.outcome === "completed" || step.hasRawCall || step.text.trim() !== "") text.show();
  return step;
}

/** Servers refuse blank text, and arguments that are no object, even when their model wrote them. */
function toReply(message: ModelMessage): ModelMessage[] {
  if (message.role !== "assistant" || typeof message.content === "string") return [];
  const content = message.content
    .filter((part) => part.type !== "text" || part.text.trim() !== "" || part.providerOptions)
    .map((part) =>
      part.type === "tool-call" && !isObject(part.input) ? { ...part, input: {} } : part,
    );
  return [{ ...message, content }];
}

/** Behind the SDK's back, which would fail a whole answer for a report that came with it. */
function withToolsForbidden(model: Model): Model {
  return editCalls(model, () => ({ toolChoice: { type: "none" } }));
}

function toCall(part: TypedToolCall<ToolSet>): ModelCall {
  const { toolCallId, toolName } = part;
  const input: unknown = part.input;
  if (part.invalid) return { toolCallId, toolName, input, fault: toFailure(part.error).message };
  return {
    toolCallId,
    toolName,
    input,
    fault: isObject(input) ? undefined : "Its input is no object.",
  };
}

function isObject(input: unknown): boolean {
  return typeof input === "object" && input !== null && !Array.isArray(input);
}

import { type AgentContext, type AgentEvent, type AgentRequest, fromAiSdk } from "@underway/core";
import { stepCountIs, streamText, tool, ToolChoiceViolationError, type ToolSet } from "ai";
import { toMessages } from "./messages.ts";
import type { Model } from "./model.ts";
import type { Tool, ToolContext } from "./tools/tool.ts";

const ANSWER_NOW = "You can call no more tools. Answer now with what you have found.";

export interface Loop {
  readonly model: Model;
  readonly system?: string;
  readonly tools: readonly Tool[];
  /** The most calls to the model in one run. */
  readonly maxSteps: number;
}

/** Calls the model, runs the tools that it asks for, and calls it again until it answers. */
export async function* runLoop(
  { model, system, tools, maxSteps }: Loop,
  request: AgentRequest,
  context: AgentContext,
): AsyncGenerator<AgentEvent> {
  const left = new AbortController();
  const signal = AbortSignal.any([context.signal, left.signal]);
  const lastStep = {
    toolChoice: "none",
    system: system ? `${system}\n\n${ANSWER_NOW}` : ANSWER_NOW,
  } as const;

  let refusedToAnswer = false;
  const result = streamText({
    model,
    system,
    messages: toMessages(request),
    tools: toToolSet(tools, { signal }),
    stopWhen: stepCountIs(maxSteps),
    prepareStep: ({ stepNumber }) =>
      tools.length > 0 && stepNumber === maxSteps - 1 ? lastStep : undefined,
    abortSignal: signal,
    // Errors arrive in the stream as well. Without this hook the SDK would also print them.
    onError({ error }) {
      refusedToAnswer = ToolChoiceViolationError.isInstance(error);
    },
  });

  try {
    for await (const event of fromAiSdk(result)) {
      yield event.type === "run_end" && refusedToAnswer ? outOfSteps(maxSteps) : event;
    }
  } finally {
    left.abort();
  }
}

/** Every call of every tool passes through here. */
function toToolSet(tools: readonly Tool[], context: ToolContext): ToolSet {
  return Object.fromEntries(
    tools.map((definition) => [
      definition.name,
      tool({
        description: definition.description,
        inputSchema: definition.input,
        execute: (input) => definition.run(input, context),
      }),
    ]),
  );
}

/** Some servers ignore `tool_choice`. */
function outOfSteps(maxSteps: number): AgentEvent {
  const message = `The model was still calling tools when it had to answer (maxSteps is ${maxSteps}).`;
  return { type: "run_end", outcome: "failed", error: { kind: "limit", message } };
}

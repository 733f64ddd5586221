import { randomInt } from "node:crypto";
import type { AgentEvent, Failure, Finding, Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { classifyError } from "@underway/core/readers";
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import type { Model } from "./loop/model.ts";
import { streaming } from "./loop/streaming.ts";

/** A model that takes longer is only slow, which is no reason for the whole check to time out. */
const TIMEOUT_MS = 20_000;
const TOOL = "look_up_order";
const REQUEST = `Call ${TOOL} for order A1. Then reply with only its parcel number.`;
const FIX =
  "Choose a model that can call tools, and turn tool calls on in its server: " +
  "vLLM needs --enable-auto-tool-choice and --tool-call-parser, and llama.cpp needs --jinja";

/** Has the model call a harmless tool, and repeat a number that only the result holds. */
export async function checkToolCalls(
  model: Model,
  { logger, signal }: { readonly logger: Logger; readonly signal: AbortSignal },
): Promise<Finding> {
  const parcel = String(randomInt(100, 1000));
  let wasCalled = false;
  let text = "";
  const lookUp = tool({
    description: "Gives the parcel number of an order.",
    inputSchema: z.object({ order: z.string() }),
    execute() {
      wasCalled = true;
      return `Parcel number: ${parcel}`;
    },
  });
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const finding = (level: Finding["level"], what: string, fix = FIX): Finding => ({
    level,
    message: `The model ${model.modelId} ${what}`,
    ...(level !== "ok" && { fix }),
  });
  const untried = (why: string): Finding =>
    finding("warning", `could not be tried with a tool: ${why}`, "Try again later");

  let failure: Failure | undefined;
  const onEvent = (event: AgentEvent): void => {
    if (event.type === "text_delta") text += event.text;
    // A reply that `maxOutputTokens` cut short says nothing against the server.
    if (event.type === "run_end" && event.error !== undefined && event.hint !== "cut_off")
      failure ??= toFailure(event.error);
  };
  await generateText({
    model: streaming(model, { logger, onEvent }),
    prompt: REQUEST,
    tools: { [TOOL]: lookUp },
    stopWhen: stepCountIs(2),
    maxRetries: 0,
    abortSignal: AbortSignal.any([signal, timeout]),
  }).catch((error: unknown) => (failure ??= classifyError(error)));
  signal.throwIfAborted();

  if (timeout.aborted) return untried(`it took over ${TIMEOUT_MS / 1000} s`);
  if (failure?.kind === "rate_limit") return untried(failure.message);
  if (failure) {
    const what = wasCalled ? "could not be given a tool's result" : "could not be offered a tool";
    return finding("failure", `${what}: ${failure.message}`);
  }
  if (text.includes(parcel)) return finding("ok", "calls a tool and reads its result");
  if (wasCalled) return finding("warning", "called a tool, but did not use its result");
  return text.includes(TOOL) && /[{<]/.test(text)
    ? finding("failure", "wrote a tool call as text, so its server does not parse tool calls")
    : finding("warning", "did not call a tool when it was asked to");
}

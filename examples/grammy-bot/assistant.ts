import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { stepCountIs, streamText, type StreamTextResult, tool } from "ai";
import { z } from "zod";
import { env } from "./env.ts";

const MAX_STEPS = 5;

const provider = createOpenAICompatible({ name: "llm", baseURL: env.LLM_URL, apiKey: env.LLM_KEY });

const tools = {
  local_time: tool({
    description: "Gives the day and the time in a time zone.",
    inputSchema: z.object({ timeZone: z.string().describe("Such as Asia/Tokyo") }),
    execute: ({ timeZone }) =>
      new Date().toLocaleString("en-GB", { timeZone, dateStyle: "full", timeStyle: "long" }),
  }),
};

/** Plain AI SDK code, which knows nothing of Underway. */
export function ask(
  prompt: string,
  abortSignal: AbortSignal,
): StreamTextResult<typeof tools, never> {
  return streamText({
    model: provider(env.LLM_MODEL),
    tools,
    prompt,
    abortSignal,
    stopWhen: stepCountIs(MAX_STEPS),
    // The error is in the stream too. By default it would also be printed, with nothing redacted.
    onError: () => undefined,
  });
}

import type { Model } from "./loop/model.ts";
import type { LlmAgentOptions } from "./options.ts";

const ANTHROPIC_URL = "https://api.anthropic.com/v1";

export async function loadModel({
  provider,
  baseUrl,
  apiKey,
  model,
}: LlmAgentOptions): Promise<Model> {
  if (provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // The SDK fills in either of these from the environment if it is left undefined.
    return createAnthropic({ baseURL: baseUrl ?? ANTHROPIC_URL, apiKey: apiKey ?? "" })(model);
  }
  if (baseUrl === undefined) throw new Error('An OpenAI-compatible model needs a "baseUrl".');
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name: "llm", baseURL: baseUrl, apiKey, includeUsage: true })(
    model,
  );
}

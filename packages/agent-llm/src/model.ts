import { proxiedFetch } from "@underway/proxy";
import type { Model } from "./loop/model.ts";
import type { LlmAgentOptions } from "./options.ts";

const ANTHROPIC_URL = "https://api.anthropic.com/v1";

export async function loadModel({
  provider,
  baseUrl,
  apiKey,
  model,
  proxy,
}: LlmAgentOptions): Promise<Model> {
  const fetch = proxiedFetch(proxy);
  if (provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // The SDK fills in either of these from the environment if it is left undefined.
    return createAnthropic({ baseURL: baseUrl ?? ANTHROPIC_URL, apiKey: apiKey ?? "", fetch })(
      model,
    );
  }
  if (baseUrl === undefined) throw new Error('An OpenAI-compatible model needs a "baseUrl".');
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({
    name: "llm",
    baseURL: baseUrl,
    apiKey,
    includeUsage: true,
    fetch,
  })(model);
}

import { proxiedFetch } from "@underway/proxy";
import type { Model } from "./loop/model.ts";
import type { LlmAgentOptions } from "./options.ts";
import { DEFAULT_PROVIDER, PROVIDERS } from "./providers/catalog.ts";
import { editCalls } from "./loop/edit-calls.ts";
import { isFields } from "./providers/fields.ts";
import type { Message } from "./providers/provider.ts";

/** A model learns what its server refuses, so keep it for as long as it is used. */
export async function loadModel(options: LlmAgentOptions): Promise<Model> {
  const { provider = DEFAULT_PROVIDER, model, apiKey = "", maxOutputTokens } = options;
  const baseURL = options.baseUrl ?? PROVIDERS[provider].service?.baseUrl;
  if (baseURL === undefined) throw new Error('An OpenAI-compatible model needs a "baseUrl".');
  const sdk = await PROVIDERS[provider].load();
  const created = sdk.createModel({
    model,
    baseURL,
    apiKey,
    fetch: proxiedFetch(options.proxy),
    options: options.providerOptions?.[provider] ?? {},
  });
  return editCalls(created, ({ prompt }) => ({
    maxOutputTokens,
    prompt: prompt.map(withObjectInputs),
  }));
}

/** A model may write arguments that are no object, and then its own server refuses them. */
function withObjectInputs(message: Message): Message {
  if (message.role !== "assistant") return message;
  const content = message.content.map((part) =>
    part.type === "tool-call" && !isFields(part.input) ? { ...part, input: {} } : part,
  );
  return { ...message, content };
}

/** Where the model is served, in words for an error. */
export function serverOf({ provider = DEFAULT_PROVIDER, baseUrl }: LlmAgentOptions): string {
  return baseUrl ? new URL(baseUrl).origin : (PROVIDERS[provider].service?.name ?? provider);
}

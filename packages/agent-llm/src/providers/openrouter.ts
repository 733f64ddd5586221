import { createOpenRouter } from "@openrouter/ai-sdk-provider";
import type { Model } from "../loop/model.ts";
import { adapting } from "./adapt.ts";
import { CHAT_FALLBACKS } from "./chat-fallbacks.ts";
import { editCalls } from "../loop/edit-calls.ts";
import type { Connection } from "./provider.ts";
import { inChatOrder } from "./turn-order.ts";

/** OpenRouter passes on the refusals of whichever service is behind a model. */
export function createModel({ model, options, fetch, ...server }: Connection): Model {
  const provider = createOpenRouter({
    ...server,
    // The mode for OpenRouter itself, which asks for the count of tokens.
    compatibility: "strict",
    fetch: adapting(fetch, CHAT_FALLBACKS),
  });
  return editCalls(provider.chat(model), ({ prompt }) => ({
    prompt: inChatOrder(prompt),
    providerOptions: { openrouter: options },
  }));
}

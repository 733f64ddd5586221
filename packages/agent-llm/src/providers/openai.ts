import { createOpenAI } from "@ai-sdk/openai";
import type { Model } from "../loop/model.ts";
import { adapting } from "./adapt.ts";
import { editCalls } from "../loop/edit-calls.ts";
import { PLAIN_SCHEMAS } from "./plain-schemas.ts";
import { type Connection, withDefaults } from "./provider.ts";

/** Steps go back whole and not by reference, which also works where OpenAI may keep no data. */
const DEFAULTS = { store: false };

/** OpenAI's Responses API, which keeps a model's reasoning from one step to the next. */
export function createModel({ model, options, fetch, ...server }: Connection): Model {
  const provider = createOpenAI({ ...server, fetch: adapting(fetch, [PLAIN_SCHEMAS]) });
  return editCalls(provider.responses(model), ({ tools }) => ({
    // This API is strict by default, and then the model must fill in every optional argument.
    tools: tools?.map((tool) => (tool.type === "function" ? { ...tool, strict: false } : tool)),
    providerOptions: { openai: withDefaults(options, DEFAULTS) },
  }));
}

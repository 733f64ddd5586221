import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { Model } from "../loop/model.ts";
import { adapting } from "./adapt.ts";
import { editCalls } from "../loop/edit-calls.ts";
import { PLAIN_SCHEMAS } from "./plain-schemas.ts";
import type { Connection } from "./provider.ts";

export function createModel({ model, options, fetch, ...server }: Connection): Model {
  const provider = createGoogleGenerativeAI({ ...server, fetch: adapting(fetch, [PLAIN_SCHEMAS]) });
  return editCalls(provider(model), () => ({ providerOptions: { google: options } }));
}

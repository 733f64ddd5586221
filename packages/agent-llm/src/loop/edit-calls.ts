import { wrapLanguageModel } from "ai";
import type { Model, CallOptions } from "./model.ts";

/** A model whose every call has the settings that `edit` gives in place of its own. */
export function editCalls(model: Model, edit: (call: CallOptions) => Partial<CallOptions>): Model {
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      transformParams: async ({ params }) => ({ ...params, ...edit(params) }),
    },
  });
}

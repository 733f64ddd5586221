import { wrapLanguageModel } from "ai";
import type { Model } from "../loop/model.ts";
import type { Call } from "./provider.ts";

/** A model whose every call has the settings that `edit` gives in place of its own. */
export function editCalls(model: Model, edit: (call: Call) => Partial<Call>): Model {
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      transformParams: async ({ params }) => ({ ...params, ...edit(params) }),
    },
  });
}

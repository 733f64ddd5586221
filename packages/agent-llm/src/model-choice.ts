import type { AgentControls, ControlContext } from "@underway/core";
import type { LlmAgentOptions } from "./options.ts";

type Models = Pick<LlmAgentOptions, "model" | "models">;

const OPTION_ID = "model";

/** Every model that a chat may use, each once. The configured one comes first. */
export function offeredModels({ model, models = [] }: Models): string[] {
  return [...new Set([model, ...models])];
}

/** A conversation's model. A choice counts only while the config still offers it. */
export function chosenModel(options: Models, state: ControlContext["state"]): string {
  return offeredModels(options).find((name) => name === state.llmModel) ?? options.model;
}

/** What `/model` needs, if there is more than one model to choose from. */
export function modelControls(options: Models): AgentControls | undefined {
  const offered = offeredModels(options);
  if (offered.length === 1) return undefined;
  const choices = offered.map((name) => ({ id: name, name }));
  return {
    optionKinds: ["model"],
    options: async ({ state }) => [
      {
        id: OPTION_ID,
        name: "Model",
        kind: "model",
        current: chosenModel(options, state),
        choices,
      },
    ],
    async setOption(optionId, choiceId, { state }) {
      if (optionId !== OPTION_ID || !offered.includes(choiceId)) {
        throw new Error(`The config offers no ${optionId} called "${choiceId}".`);
      }
      state.llmModel = choiceId;
    },
  };
}

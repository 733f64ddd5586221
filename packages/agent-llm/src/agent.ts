import { type Agent, type Failure, type Logger, toFailure } from "@underway/core";
import { runLoop } from "./loop.ts";
import { loadModel, type Model } from "./model.ts";
import { DEFAULT_MAX_STEPS, type LlmAgentOptions } from "./options.ts";
import { createTools } from "./tools/catalog.ts";
import { Workspace } from "./tools/workspace.ts";

export interface LlmEnvironment {
  readonly logger: Logger;
  /** Absolute paths of files and folders that tools refuse even inside the workspace. */
  readonly protectedPaths: readonly string[];
}

/** An agent on an OpenAI-compatible or Anthropic model. It contacts nothing until it is run. */
export function createLlmAgent(options: LlmAgentOptions, environment: LlmEnvironment): Agent {
  const { system, workspace, tools: names = [], maxSteps = DEFAULT_MAX_STEPS } = options;
  if (workspace === undefined && names.length > 0) {
    throw new Error('File tools need a "workspace".');
  }
  const tools =
    workspace === undefined
      ? []
      : createTools(names, new Workspace(workspace, environment.protectedPaths));
  let loading: Promise<Model> | undefined;

  return async function* (request, context) {
    const model = await (loading ??= loadModel(options, environment.logger));
    for await (const event of runLoop({ model, system, tools, maxSteps }, request, context)) {
      yield event.type === "run_end" && event.error !== undefined
        ? { ...event, error: explain(toFailure(event.error), options) }
        : event;
    }
  };
}

/** Says which model failed. A server that refuses a key often quotes it. */
function explain(failure: Failure, { model, baseUrl, apiKey }: LlmAgentOptions): Failure {
  const where = baseUrl === undefined ? "Anthropic" : new URL(baseUrl).origin;
  const cause = apiKey ? failure.message.replaceAll(apiKey, "[apiKey]") : failure.message;
  return { ...failure, message: `Model ${model} at ${where}: ${cause}` };
}

import type { Agent, AgentContext, Failure, Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { map, type SchedulerLike } from "rxjs";
import { createTools } from "./builtins/catalog.ts";
import { subAgentTool } from "./builtins/sub-agent.ts";
import { audioTypeOf } from "./loop/audio.ts";
import { loopAgent } from "./loop/loop.ts";
import type { Model } from "./loop/model.ts";
import { warmUp } from "./loop/warm-up.ts";
import { createMcpTools } from "./mcp/servers.ts";
import { chosenModel, modelControls } from "./model-choice.ts";
import { loadModel, serverOf } from "./model.ts";
import type { LlmAgentOptions } from "./options.ts";
import { Workspace } from "./tools/workspace.ts";

/** Late enough that a host has begun to listen, and soon enough to precede most first messages. */
const WARM_UP_DELAY_MS = 250;

export interface LlmEnvironment {
  readonly logger: Logger;
  /** Absolute paths of files and folders that tools refuse even inside the workspace. */
  readonly protectedPaths: readonly string[];
  /** Where the names in `subAgents` are looked up. */
  readonly agents?: ReadonlyMap<string, Agent>;
  /** Times the pauses before a model is tried again. Pass a virtual one in tests. */
  readonly scheduler?: SchedulerLike;
}

export interface LlmAgent extends Agent {
  /** Ends its MCP servers. Its sub-agents are for whoever made them to close. */
  close(): Promise<void>;
}

/** An agent on a language model, with tools. It contacts nothing until it is run. */
export function createLlmAgent(options: LlmAgentOptions, environment: LlmEnvironment): LlmAgent {
  const { workspace, tools: names = [], subAgents = [], mcpServers = {} } = options;
  const { logger, protectedPaths, agents, scheduler } = environment;
  const folder = workspace === undefined ? undefined : new Workspace(workspace, protectedPaths);
  const ownTools = [
    ...createTools(names, folder, options.allowCommands),
    ...subAgents.map((name) => {
      const agent = agents?.get(name);
      if (!agent) throw new Error(`The sub-agent "${name}" is not among the given agents.`);
      return subAgentTool(name, agent);
    }),
  ];
  const servers = createMcpTools(mcpServers, { logger, proxy: options.proxy });
  const models = new Map<string, Promise<Model>>();
  const load = (model: string): Promise<Model> => {
    const loading = models.get(model) ?? loadModel({ ...options, model });
    models.set(model, loading);
    return loading;
  };
  const warmUpTimer = setTimeout(() => {
    // A failure here is met again by a run.
    load(options.model)
      .then(warmUp)
      .catch(() => undefined);
  }, WARM_UP_DELAY_MS).unref();

  const optionsFor = ({ state }: AgentContext): LlmAgentOptions => ({
    ...options,
    model: chosenModel(options, state),
  });
  const loop = loopAgent(async ({ context }) => {
    const model = await load(optionsFor(context).model);
    const served = (await servers.tools(context)).filter(
      (tool) => !ownTools.some(({ name }) => name === tool.name),
    );
    const tools = [...ownTools, ...served];
    return { ...options, model, server: serverOf(options), scheduler, tools };
  }, logger);

  const agent: Agent = (request, context) =>
    loop(request, context).pipe(
      map((event) =>
        event.type === "run_end" && event.error !== undefined
          ? { ...event, error: explain(toFailure(event.error), optionsFor(context)) }
          : event,
      ),
    );
  return Object.assign(agent, {
    takesAudio: (mediaType: string) =>
      options.takesAudio === true && audioTypeOf(mediaType) !== undefined,
    controls: modelControls(options),
    close() {
      clearTimeout(warmUpTimer);
      return servers.close();
    },
  });
}

/** Says which model failed. A server that refuses a key often quotes it. */
function explain(failure: Failure, options: LlmAgentOptions): Failure {
  const { model, apiKey } = options;
  const cause = apiKey ? failure.message.replaceAll(apiKey, "[apiKey]") : failure.message;
  return { ...failure, message: `Model ${model} at ${serverOf(options)}: ${cause}` };
}

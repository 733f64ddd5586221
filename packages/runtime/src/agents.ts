import { dirname } from "node:path";
import type { AcpAgentOptions } from "@underway/agent-acp";
import type { LlmAgentOptions } from "@underway/agent-llm";
import type { Agent, Finding, Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { redactingLogger } from "@underway/delivery/internal";
import {
  type AgentOptionsSpec,
  agentsOfAccount,
  type AgentSource,
  type Config,
} from "@underway/host";
import { z } from "zod";
import { importDefault } from "./modules.ts";
import { UsageError } from "./program.ts";

interface AgentSetup {
  readonly logger: Logger;
  /** The config's folder. */
  readonly dir: string;
  /** What an agent's file tools must refuse. */
  readonly protectedPaths: readonly string[];
  /** The agents made so far, which include this one's sub-agents. */
  readonly agents: ReadonlyMap<string, Agent>;
}

/** An agent that holds children or connections between runs has a `close` that ends them. */
type MadeAgent = Agent & { close?(): void | Promise<void> };

interface DiagnosisSetup extends Pick<AgentSetup, "logger" | "dir"> {
  readonly signal: AbortSignal;
  /** Whether an ACP agent's program is started, and asked to open a session. */
  readonly mayStart?: boolean;
}

type Findings = AsyncIterable<Finding> | Iterable<Finding>;

interface AgentType extends AgentOptionsSpec {
  create(options: unknown, setup: AgentSetup): MadeAgent | Promise<MadeAgent>;
  /** Checks that the agent could work, without starting a run. */
  diagnose(options: unknown, setup: DiagnosisSetup): Findings;
}

/** Gives `create` and `diagnose` the type of the options that `schema` has already checked. */
function agentType<Schema extends z.ZodType>(
  type: AgentOptionsSpec & {
    readonly schema: Schema;
    create(options: z.output<Schema>, setup: AgentSetup): MadeAgent | Promise<MadeAgent>;
    diagnose(options: z.output<Schema>, setup: DiagnosisSetup): Findings;
  },
): AgentType & { readonly schema: Schema } {
  return type;
}

const audioSchema = z.object({
  takesAudio: z
    .boolean()
    .optional()
    .describe("Whether the agent can listen to voice notes and audio by itself."),
});

/** Adds the key `takesAudio` to a type of agent of which only its owner can know that. */
function withAudioKey(type: AgentType & { readonly schema: z.ZodObject }): AgentType {
  return {
    ...type,
    schema: type.schema.safeExtend(audioSchema.shape),
    async create(options, setup) {
      const { takesAudio, ...own } = options as z.output<typeof audioSchema>;
      return Object.assign(await type.create(own, setup), { takesAudio });
    },
  };
}

/** Each type is imported only when a config names it. */
const AGENT_TYPES: Readonly<Record<string, () => Promise<AgentType>>> = {
  async demo() {
    const { createDemoAgent } = await import("@underway/agent-llm");
    return agentType({
      schema: z.strictObject({}),
      create: () => createDemoAgent(),
      diagnose: () => [{ level: "ok", message: "The demo agent, whose answers are scripted" }],
    });
  },
  async llm() {
    const { llmAgentSchema, createLlmAgent, diagnoseLlmAgent } =
      await import("@underway/agent-llm");
    return agentType({
      schema: llmAgentSchema,
      paths: ["workspace", "mcpServers.*.cwd"],
      secrets: ["apiKey"],
      sharesFolder: ({ workspace }: LlmAgentOptions) => workspace !== undefined,
      create: (options, setup) => createLlmAgent(withServersIn(setup.dir, options), setup),
      diagnose: (options, setup) => diagnoseLlmAgent(withServersIn(setup.dir, options), setup),
    });
  },
  async command() {
    const { commandAgentSchema, createCommandAgent, diagnoseCommandAgent } =
      await import("@underway/agent-command");
    return withAudioKey(
      agentType({
        schema: commandAgentSchema,
        paths: ["cwd"],
        create: ({ cwd, ...options }, { dir, logger }) =>
          createCommandAgent({ ...options, cwd: cwd ?? dir }, { logger }),
        diagnose: ({ cwd, ...options }, { dir }) =>
          diagnoseCommandAgent({ ...options, cwd: cwd ?? dir }),
      }),
    );
  },
  async a2a() {
    const { a2aAgentSchema, createA2aAgent, diagnoseA2aAgent } =
      await import("@underway/agent-a2a");
    return withAudioKey(
      agentType({
        schema: a2aAgentSchema,
        secrets: ["headers.*"],
        create: createA2aAgent,
        diagnose: diagnoseA2aAgent,
      }),
    );
  },
  async acp() {
    const { acpAgentSchema, createAcpAgent, diagnoseAcpAgent } =
      await import("@underway/agent-acp");
    return agentType({
      schema: acpAgentSchema,
      paths: ["cwd"],
      // Its runs share a folder, unless each conversation has a worktree.
      maxConcurrentRuns: 1,
      isIsolated: ({ isolation }: AcpAgentOptions) => isolation === "worktree",
      create: ({ cwd, ...options }, { dir, logger, protectedPaths }) =>
        createAcpAgent({ ...options, cwd: cwd ?? dir }, { logger, protectedPaths }),
      diagnose: ({ cwd, ...options }, { dir, mayStart, ...context }) =>
        diagnoseAcpAgent({ ...options, cwd: cwd ?? dir }, mayStart ? context : undefined),
    });
  },
  async "ag-ui"() {
    const { agUiAgentSchema, createAgUiAgent, diagnoseAgUiAgent } =
      await import("@underway/agent-agui");
    return withAudioKey(
      agentType({
        schema: agUiAgentSchema,
        secrets: ["headers.*"],
        create: createAgUiAgent,
        diagnose: diagnoseAgUiAgent,
      }),
    );
  },
  async module() {
    return agentType({
      schema: z.strictObject({
        path: z.string().min(1).describe("A JavaScript file whose default export is an Agent."),
      }),
      paths: ["path"],
      create: ({ path }) => importAgent(path),
      async *diagnose({ path }) {
        await importAgent(path);
        yield { level: "ok", message: `${path} loads` };
      },
    });
  },
};

/** An MCP server that is a program starts in `dir`, unless it names a folder. */
function withServersIn(
  dir: string,
  { mcpServers = {}, ...options }: LlmAgentOptions,
): LlmAgentOptions {
  const servers = Object.entries(mcpServers).map(
    ([name, server]) => [name, server.url ? server : { cwd: dir, ...server }] as const,
  );
  return { ...options, mcpServers: Object.fromEntries(servers) };
}

async function loadType(type: string): Promise<AgentType> {
  const load = AGENT_TYPES[type];
  if (!load) throw new TypeError(`There is no type of agent called "${type}".`);
  return load();
}

async function importAgent(path: string): Promise<Agent> {
  const agent = await importDefault(path);
  if (typeof agent === "function") return agent as Agent;
  throw new TypeError(`The default export of ${path} must be a function (request, context).`);
}

export const agentSource: AgentSource = { types: Object.keys(AGENT_TYPES), load: loadType };

/**
 * Makes each agent that an enabled account names, after its sub-agents, unless `reusable` has it.
 * End with `closeAgents`.
 */
export async function createAgents(
  config: Config,
  logger: Logger,
  reusable: ReadonlyMap<string, Agent> = new Map(),
): Promise<Map<string, Agent>> {
  const agents = new Map<string, Agent>();
  const setup = {
    logger: redactingLogger(logger, config.secrets),
    dir: dirname(config.file),
    protectedPaths: [config.file, config.stateDir],
    agents,
  };
  async function create(name: string): Promise<void> {
    const agent = config.agents.get(name);
    if (agent === undefined || agents.has(name)) return;
    for (const subAgent of agent.subAgents ?? []) await create(subAgent);
    try {
      const type = await loadType(agent.type);
      agents.set(name, reusable.get(name) ?? (await type.create(agent.options, setup)));
    } catch (error) {
      // The cause may quote a secret, so it leaves through the log's gate.
      setup.logger.error({}, `agents.${name}: ${toFailure(error).message}`);
      const made = [...agents].filter(([it]) => !reusable.has(it));
      await closeAgents(made, setup.logger);
      throw new UsageError(`${config.file}: agents.${name} could not be loaded. The log says why.`);
    }
  }
  const enabled = config.accounts.filter((account) => account.enabled);
  for (const name of enabled.flatMap(agentsOfAccount)) await create(name);
  return agents;
}

/** Checks one of the config's agents without running it. The findings may quote a secret. */
export async function* diagnoseAgent(
  config: Config,
  name: string,
  context: Omit<DiagnosisSetup, "dir">,
): AsyncGenerator<Finding> {
  const agent = config.agents.get(name);
  if (!agent) throw new TypeError(`There is no agent called "${name}".`);
  const type = await loadType(agent.type);
  yield* type.diagnose(agent.options, { ...context, dir: dirname(config.file) });
}

/** Ends whatever the agents hold. It never rejects, and `logger` must redact secrets. */
export async function closeAgents(
  agents: Iterable<readonly [name: string, agent: MadeAgent]>,
  logger: Logger,
): Promise<void> {
  const closing = [...agents].map(async ([name, agent]) => {
    try {
      await agent.close?.();
    } catch (error) {
      logger.warn({}, `agents.${name} did not close: ${toFailure(error).message}`);
    }
  });
  await Promise.all(closing);
}

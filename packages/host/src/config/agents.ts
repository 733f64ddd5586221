import { z } from "zod";
import type { Context } from "./context.ts";
import { reasonOf } from "./faults.ts";
import { asObject, keepKnown } from "./keys.ts";
import { resolvePaths } from "./paths.ts";
import { read } from "./read.ts";
import { keysOf, shapeOf } from "./shape.ts";
import { suggest } from "./suggestions.ts";
import {
  emptyObject,
  locate,
  merge,
  type Node,
  type ObjectNode,
  omit,
  pick,
  quote,
} from "./tree.ts";
import type { AgentConfig, AgentOptionsSpec, AgentSource } from "./types.ts";

const SHARED_KEYS = ["type", "maxConcurrentRuns"];
/** In any type of agent that has this key, it lists the other agents that it calls. */
const SUB_AGENTS_KEY = "subAgents";
const callsSchema = z.object({ [SUB_AGENTS_KEY]: z.array(z.string()) });
export const limitSchema = z.object({
  maxConcurrentRuns: z
    .number()
    .int()
    .positive()
    .optional()
    .describe("How many runs this agent may have at once."),
});

/** The agents as written, with the demo as `default` if the file has none of that name. */
export function withDefaultAgent(agents: ObjectNode): ObjectNode {
  if (agents.entries.has("default")) return agents;
  const place = { path: [...agents.path, "default"], line: agents.line };
  const type: Node = { ...place, kind: "string", text: "demo" };
  const demo: Node = { ...emptyObject(place), entries: new Map([["type", type]]) };
  return merge(agents, { ...agents, entries: new Map([["default", demo]]) });
}

/** Reads the agents of these names, and their sub-agents. Those with faults are left out. */
export async function readAgents(
  agents: ObjectNode,
  names: ReadonlySet<string>,
  source: AgentSource,
  context: Context,
): Promise<Map<string, AgentConfig>> {
  const result = new Map<string, AgentConfig>();
  if (agents.entries.get("type")?.kind === "string") {
    context.faults.add(agents, 'An agent needs a name: put these keys inside "default": { … }.');
    return result;
  }
  const seen = new Set<string>();
  const visit = async (name: string, node: Node, callers: readonly string[]): Promise<void> => {
    if (seen.has(name)) return;
    seen.add(name);
    const object = asObject(node, '{ "type": "demo" }', context);
    const agent = object && (await readAgent(object, source, context));
    if (!agent) return;
    result.set(name, agent);
    const chain = [...callers, name];
    for (const [index, called] of (agent.subAgents ?? []).entries()) {
      const place = locate(node, [SUB_AGENTS_KEY, index]);
      const calledNode = agents.entries.get(called);
      if (calledNode === undefined) {
        const others = [...agents.entries.keys()].filter((other) => other !== name);
        context.faults.add(
          place,
          `No agent is called ${quote(called)}. ${suggest(called, others)}`,
        );
      } else if (chain.includes(called)) {
        const circle = [...chain.slice(chain.indexOf(called)), called].join(" → ");
        context.faults.add(place, `An agent cannot be its own sub-agent: ${circle}.`);
      } else await visit(called, calledNode, chain);
    }
  };
  for (const [name, node] of agents.entries) if (names.has(name)) await visit(name, node, []);
  return result;
}

async function readAgent(
  node: ObjectNode,
  source: AgentSource,
  context: Context,
): Promise<AgentConfig | undefined> {
  const type = read(pick(node, ["type"]), z.object({ type: z.enum(source.types) }), context)?.type;
  if (type === undefined) return undefined;
  let spec: AgentOptionsSpec;
  try {
    spec = await source.load(type);
  } catch (error) {
    context.faults.add(node, `This type of agent cannot be loaded: ${reasonOf(error)}`);
    return undefined;
  }

  const ownKeys = keysOf(shapeOf(spec.schema));
  const known = ownKeys ? keepKnown(node, [...ownKeys, ...SHARED_KEYS], context) : node;
  const limit = read(pick(known, ["maxConcurrentRuns"]), limitSchema, context);
  const secrets = ["apiKey", ...(spec.secrets ?? [])];
  const options = read(omit(known, SHARED_KEYS), spec.schema, context, { secrets });
  if (typeof options !== "object" || options === null) return undefined;
  const typeLimit = spec.isIsolated?.(options) ? undefined : spec.maxConcurrentRuns;
  const sharesFolder = spec.sharesFolder?.(options) ?? typeLimit !== undefined;
  return {
    type,
    options: resolvePaths(options, spec.paths ?? [], node, context),
    subAgents: callsSchema.safeParse(options).data?.subAgents,
    maxConcurrentRuns: limit?.maxConcurrentRuns ?? typeLimit,
    ...(sharesFolder && { sharesFolder }),
  };
}

import { z } from "zod";
import type { Context } from "./context.ts";
import { reasonOf } from "./faults.ts";
import { asObject, keepKnown } from "./keys.ts";
import { resolvePaths } from "./paths.ts";
import { read } from "./read.ts";
import { keysOf, shapeOf } from "./shape.ts";
import { emptyObject, merge, type Node, type ObjectNode, omit, pick } from "./tree.ts";
import type { AgentConfig, AgentOptionsSpec, AgentSource } from "./types.ts";

const SHARED_KEYS = ["type", "maxConcurrentRuns"];
const limitSchema = z.object({ maxConcurrentRuns: z.number().int().positive().optional() });

/** The agents as written, with the demo as `default` if the file has none of that name. */
export function withDefaultAgent(agents: ObjectNode): ObjectNode {
  if (agents.entries.has("default")) return agents;
  const place = { path: [...agents.path, "default"], line: agents.line };
  const type: Node = { ...place, kind: "string", text: "demo" };
  const demo: Node = { ...emptyObject(place), entries: new Map([["type", type]]) };
  return merge(agents, { ...agents, entries: new Map([["default", demo]]) });
}

/** Reads the agents of these names. Those with faults are left out. */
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
  for (const [name, node] of agents.entries) {
    const object = names.has(name) && asObject(node, '{ "type": "demo" }', context);
    const agent = object && (await readAgent(object, source, context));
    if (agent) result.set(name, agent);
  }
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
  return {
    type,
    options: resolvePaths(options, spec.paths ?? [], node, context),
    maxConcurrentRuns: limit?.maxConcurrentRuns ?? spec.maxConcurrentRuns,
  };
}

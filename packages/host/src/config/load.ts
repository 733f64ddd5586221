import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { DEFAULTS_KEYS, readAccounts } from "./accounts.ts";
import { agentsOfAccount } from "./account-agents.ts";
import { readAgents, withDefaultAgent } from "./agents.ts";
import { PROGRESS_KEYS } from "./chat-settings.ts";
import { type Context, createContext } from "./context.ts";
import { Faults } from "./faults.ts";
import { httpSchema, readHttp } from "./http.ts";
import { readImplicitAccount } from "./implicit-account.ts";
import { KeyLocations } from "./key-locations.ts";
import { keepKnown, section } from "./keys.ts";
import { metricsSchema, readMetrics } from "./metrics.ts";
import { parseConfig } from "./parse.ts";
import { resolvePath } from "./paths.ts";
import { read } from "./read.ts";
import { Selection } from "./selection.ts";
import { readStore, storeSchema } from "./store.ts";
import { readTextFile } from "./text-file.ts";
import { readTranscription, transcriptionSchema } from "./transcription.ts";
import { locate, type ObjectNode, omit, pick } from "./tree.ts";
import type { Config, LoadOptions } from "./types.ts";
import { warningsFor } from "./warnings.ts";

const DEFAULT_STATE_DIR = ".underway";
const runLimitSchema = z.object({
  maxConcurrentRuns: z
    .number()
    .int()
    .positive()
    .optional()
    .describe("How many runs all agents together may have at once."),
});
const DEFAULT_GRACE_MS = 5000;
const MAX_GRACE_MS = 3_600_000;
const graceSchema = z.object({
  shutdownGraceMs: z
    .number()
    .int()
    .min(0)
    .max(MAX_GRACE_MS)
    .optional()
    .describe("How long runs may go on at shutdown."),
});
const stateSchema = z.object({
  stateDir: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("The folder of the state, relative to this file."),
});
/** The top-level keys that hold one value. Each is read alone, so that a fault hides no other. */
export const rootSchema = z.object({
  ...stateSchema.shape,
  ...storeSchema.shape,
  ...graceSchema.shape,
  ...runLimitSchema.shape,
  ...httpSchema.shape,
  ...metricsSchema.shape,
  ...transcriptionSchema.shape,
});
const ROOT_KEYS = [...Object.keys(rootSchema.shape), "agents", "defaults", "channels"];

/**
 * Reads and checks a config file, with no network.
 *
 * @throws {ConfigError} with every fault that it has.
 */
export async function loadConfig(file: string, options: LoadOptions): Promise<Config> {
  const faults = new Faults(file);
  const { implicit } = options;
  const text = implicit?.fileIsOptional && !existsSync(file) ? "{}" : await readTextFile(file);
  const document = parseConfig(text, faults);
  const context = await createContext(
    file,
    options.env,
    faults,
    sharedKeyLocations(options.channels.ids),
  );
  // "$schema" is only for editors.
  const root = keepKnown(omit(document, ["$schema"]), ROOT_KEYS, context);
  const stateDir = readStateDir(root, context);
  const store = readStore(root, context);
  const grace = read(pick(root, ["shutdownGraceMs"]), graceSchema, context);
  const runLimit = read(pick(root, ["maxConcurrentRuns"]), runLimitSchema, context);

  const selection = new Selection(options.select);
  const written = section(root, "agents", '{ "default": { "type": "demo" } }', context);
  const agentNodes = withDefaultAgent(written);
  const agentNames = [...agentNodes.entries.keys()];
  const accounts = implicit
    ? readImplicitAccount(root, implicit, agentNames, context)
    : await readAccounts(root, { source: options.channels, selection, agentNames }, context);
  const enabled = accounts.filter((account) => account.enabled);
  const used = [implicit?.agent ?? [], ...enabled.map(agentsOfAccount)].flat();
  const wanted = new Set(selection.isEverything && !implicit ? agentNames : used);
  const agents = await readAgents(agentNodes, wanted, options.agents, context);
  const http = readHttp(root, enabled, context);
  const metrics = readMetrics(root, http, context);
  const transcription = readTranscription(root, context);

  if (faults.needKeyLocations) {
    // A channel that is in the file has been loaded already, or is not meant to be.
    const channels = root.entries.get("channels");
    const isUnused = (id: string): boolean =>
      channels?.kind !== "object" || !channels.entries.has(id);
    await context.keyLocations.load(
      implicit ? [] : options.channels.ids.filter(isUnused),
      options,
      context.dir,
    );
  }
  const secrets = context.secrets.byName;
  if (faults.any) throw faults.toError(Object.values(secrets));
  const demoNotes = enabled
    .filter(({ agent }) => !written.entries.has(agent))
    .map(
      ({ id }) =>
        `${id} uses the demo agent, whose answers are scripted. Set "agents.default" to use your own.`,
    );
  const notes = [...context.notes, ...demoNotes];
  return {
    file: resolve(file),
    stateDir,
    ...store,
    shutdownGraceMs: grace?.shutdownGraceMs ?? DEFAULT_GRACE_MS,
    ...runLimit,
    ...(http && { http }),
    ...(metrics && { metrics }),
    ...(transcription && { transcription }),
    agents,
    accounts,
    secrets,
    notes,
    warnings: warningsFor(accounts),
  };
}

export function readStateDir(root: ObjectNode, context: Context): string {
  const path = read(pick(root, ["stateDir"]), stateSchema, context)?.stateDir;
  return resolvePath(path ?? DEFAULT_STATE_DIR, locate(root, ["stateDir"]), context);
}

function sharedKeyLocations(channelIds: readonly string[]): KeyLocations {
  return new KeyLocations([
    [ROOT_KEYS, "at the top level of the file"],
    [channelIds, 'directly inside "channels"'],
    [["accounts", "package"], "directly inside a channel"],
    [["chats"], "directly inside a channel or an account"],
    [
      DEFAULTS_KEYS.filter((key) => !ROOT_KEYS.includes(key)),
      'directly inside "defaults", a channel or an account',
    ],
    [PROGRESS_KEYS, 'inside "progress"'],
  ]);
}

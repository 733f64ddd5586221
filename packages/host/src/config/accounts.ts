import type { Channel } from "@underway/delivery";
import { z } from "zod";
import { agentNameSchema, CHAT_KEYS, readChatSettings } from "./chat-settings.ts";
import type { Context } from "./context.ts";
import { type Owners, readChannelKeys } from "./credentials.ts";
import { reasonOf } from "./faults.ts";
import { readWebhook } from "./http.ts";
import { asObject, keepKnown, section } from "./keys.ts";
import { read } from "./read.ts";
import type { Selection } from "./selection.ts";
import { nearest, suggest } from "./suggestions.ts";
import { emptyObject, merge, type Node, type ObjectNode, pick } from "./tree.ts";
import type { AccountConfig, ChannelSource, DisabledAccount } from "./types.ts";

export const DEFAULTS_KEYS: readonly string[] = [...CHAT_KEYS, "enabled", "agent", "inGroups"];
const ACCOUNT_KEYS = [...DEFAULTS_KEYS, "chats"];
const ACCOUNT_NAME = /^[\p{L}\p{N}_.@-]{1,32}$/u;

export const enabledSchema = z.object({
  enabled: z
    .boolean()
    .default(true)
    .describe("A disabled account does not run, and needs no token."),
});
export const packageSchema = z.object({
  package: z.string().trim().min(1).optional().describe("The module of a channel of your own."),
});
export const agentKeySchema = z.object({
  agent: z.string().trim().default("default").describe("Which of the agents answers."),
});

interface Scope {
  readonly context: Context;
  readonly source: ChannelSource;
  readonly selection: Selection;
  readonly defaults: ObjectNode;
  readonly agentNames: readonly string[];
  readonly agentSchema: z.ZodType<{ agent: string }>;
  readonly secretOwners: Owners;
  readonly webhookOwners: Owners;
}

/** Reads the chosen accounts. Those with faults are left out. */
export async function readAccounts(
  root: ObjectNode,
  options: {
    readonly source: ChannelSource;
    readonly selection: Selection;
    readonly agentNames: readonly string[];
  },
  context: Context,
): Promise<AccountConfig[]> {
  const { source, selection, agentNames } = options;
  const defaults = readDefaults(root, context);
  const agentSchema = agentSchemaOf(agentNames);
  const scope: Scope = {
    context,
    source,
    selection,
    defaults,
    agentNames,
    agentSchema,
    secretOwners: new Map(),
    webhookOwners: new Map(),
  };
  checkLayer(defaults, scope);

  const accounts: AccountConfig[] = [];
  const ids: string[] = [];
  for (const [channelId, node] of section(root, "channels", '{ "telegram": {} }', context)
    .entries) {
    ids.push(...accountNames(node).map((name) => `${channelId}/${name}`));
    if (selection.hasChannel(channelId))
      accounts.push(...(await readChannel(channelId, node, scope)));
  }
  const disabled = accounts.filter((account) => !account.enabled).map((account) => account.id);
  selection.check(ids, disabled, context.faults);
  return accounts;
}

export function readDefaults(root: ObjectNode, context: Context): ObjectNode {
  const written = section(root, "defaults", '{ "streamMode": "partial" }', context);
  return keepKnown(written, DEFAULTS_KEYS, context);
}

export function agentSchemaOf(names: readonly string[]): z.ZodType<{ agent: string }> {
  return z.object({ agent: agentNameSchema(names).default("default") });
}

/** A wrong value is a fault even where every account overrides it. */
function checkLayer(layer: ObjectNode, { context, agentNames, agentSchema }: Scope): void {
  readChatSettings(layer, agentNames, context);
  read(pick(layer, ["agent"]), agentSchema, context);
  read(pick(layer, ["enabled"]), enabledSchema, context);
}

export function accountNames(channel: Node): string[] {
  const accounts = channel.kind === "object" ? channel.entries.get("accounts") : undefined;
  return accounts?.kind === "object" ? [...accounts.entries.keys()] : ["default"];
}

/** The accounts as written. A channel with no `accounts` is one named `default`. */
function accountNodes(channel: ObjectNode, context: Context): ReadonlyMap<string, Node> {
  const node = channel.entries.get("accounts");
  if (!node) {
    const isMisspelt = [...channel.entries.keys()].some((key) => nearest(key, ["accounts"]));
    return new Map(isMisspelt ? [] : [["default", emptyObject(channel)]]);
  }
  const accounts = asObject(node, '{ "default": {} }', context);
  if (accounts?.entries.size === 0) {
    context.faults.add(node, 'There is no account here. Add one, such as "default": {}.');
  }
  return accounts?.entries ?? new Map();
}

async function readChannel(
  channelId: string,
  written: Node,
  scope: Scope,
): Promise<AccountConfig[]> {
  const { context, source, selection, defaults } = scope;
  if (
    !source.ids.includes(channelId) &&
    !(written.kind === "object" && written.entries.has("package"))
  ) {
    const advice = `${suggest(channelId, source.ids)} A channel of your own needs a "package" key.`;
    context.faults.add(written, () => {
      const location = context.keyLocations.of(channelId);
      return location ? `This key belongs ${location}.` : `Unknown channel. ${advice}`;
    });
    return [];
  }
  const node = asObject(written, '{ "accounts": { "default": {} } }', context);
  if (!node) return [];

  const all = accountNodes(node, context);
  const chosen = [...all].filter(([name]) => selection.hasAccount(channelId, name));
  const identify = (name: string): Omit<DisabledAccount, "enabled"> => ({
    id: `${channelId}/${name}`,
    channelId,
    name,
  });
  const isOff = (account: Node): boolean => {
    if (account.kind !== "object") return false;
    const switches = pick([defaults, node, account].reduce(merge), ["enabled"]);
    return read(switches, enabledSchema, context)?.enabled === false;
  };
  if (all.size > 0 && chosen.every(([, account]) => isOff(account))) {
    return chosen.map(([name]) => ({ ...identify(name), enabled: false }));
  }

  const channel = await loadChannel(channelId, node, scope);
  if (!channel) return [];
  const ownKeys = Object.keys(channel.accountSchema.shape);
  context.keyLocations.addChannel(channelId, channel.accountSchema);
  const layer = keepKnown(node, [...ownKeys, ...ACCOUNT_KEYS, "accounts", "package"], context);
  checkLayer(layer, scope);

  return chosen.flatMap(([name, account]): AccountConfig[] => {
    if (isOff(account)) return [{ ...identify(name), enabled: false }];
    if (!ACCOUNT_NAME.test(name)) {
      context.faults.add(
        account,
        'Name an account with up to 32 letters, digits, "-", "_", "." or "@".',
      );
      return [];
    }
    const [secret] = Object.keys(channel.secrets ?? {});
    const example = secret ? `{ "${secret}": "\${TOKEN}" }` : "{}";
    const object = asObject(account, example, context);
    if (!object) return [];
    const own = keepKnown(object, [...ownKeys, ...ACCOUNT_KEYS], context);
    const merged = [defaults, layer, own].reduce(merge);
    const identity = { ...identify(name), channel };
    const options = readChannelKeys(pick(merged, ownKeys), identity, scope.secretOwners, context);
    const agent = read(pick(merged, ["agent"]), scope.agentSchema, context);
    const settings = readChatSettings(merged, scope.agentNames, context);
    const webhook =
      options && readWebhook(own, { ...identity, options }, scope.webhookOwners, context);
    return options && agent && settings
      ? [
          {
            ...identity,
            enabled: true,
            options,
            ...(webhook && { webhook }),
            ...agent,
            ...settings,
          },
        ]
      : [];
  });
}

async function loadChannel(
  id: string,
  node: ObjectNode,
  { context, source }: Scope,
): Promise<Channel | undefined> {
  const from = read(pick(node, ["package"]), packageSchema, context);
  if (!from) return undefined;
  try {
    return await source.load(id, { ...from, dir: context.dir });
  } catch (error) {
    context.faults.add(
      node.entries.get("package") ?? node,
      `The channel cannot be loaded: ${reasonOf(error)}`,
    );
    return undefined;
  }
}

import type { z } from "zod";
import { agentKeySchema, packageSchema, enabledSchema } from "./accounts.ts";
import { limitSchema } from "./agents.ts";
import { CHAT_KEYS, chatSchema } from "./chat-settings.ts";
import { anyCase, type JsonSchema, lenient, lenientProperties } from "./lenient-shape.ts";
import { rootSchema } from "./load.ts";
import { shapeOf } from "./shape.ts";
import type { AgentSource, LoadOptions } from "./types.ts";

type Keys = Readonly<Record<string, JsonSchema>>;

const keysIn = (schema: z.ZodType): Keys => lenientProperties(shapeOf(schema));
const ref = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });
const refs = (names: readonly string[]): Keys =>
  Object.fromEntries(names.map((name) => [name, ref(name)]));

const object = (
  description: string,
  properties: Keys,
  others: JsonSchema | boolean = false,
): JsonSchema => ({
  description,
  type: "object",
  properties,
  additionalProperties: others,
});

/**
 * The config file as a JSON Schema for editors, made from the schemas that `loadConfig` reads it
 * with. It loads every channel and type of agent. Rules that span several keys are left out.
 */
export async function configJsonSchema({
  channels,
  agents,
}: Pick<LoadOptions, "channels" | "agents">): Promise<JsonSchema> {
  const chat = refs([...CHAT_KEYS, "agent"]);
  const inDefaults = {
    ...keysIn(chatSchema),
    ...keysIn(enabledSchema),
    ...keysIn(agentKeySchema),
    inGroups: object("Settings that apply in groups only.", chat),
  };
  const chats = object(
    "Settings for single chats by id, and for topics or threads by CHAT/THREAD.",
    {},
    object("One chat.", chat),
  );
  const shared = refs([...Object.keys(inDefaults), "chats"]);

  const builtIn: Record<string, JsonSchema> = {};
  for (const id of channels.ids) {
    const { accountSchema } = await channels.load(id, { dir: "." });
    builtIn[id] = {
      description: `The ${id} channel. Its accounts inherit what is set here.`,
      type: "object",
      ...branch({ required: ["package"] }, ref("ownChannel")),
      else: channelSchema({ ...keysIn(accountSchema), ...shared }, false),
    };
  }
  const ownChannel = {
    ...channelSchema(shared, true, keysIn(packageSchema)),
    required: ["package"],
  };

  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    ...object("The config of Underway.", {
      $schema: { description: "Where an editor finds this schema.", type: "string" },
      ...keysIn(rootSchema),
      agents: object(
        "Agents by name. Without one, default is the demo.",
        {},
        await agentSchema(agents),
      ),
      defaults: object("Account settings for every channel.", refs(Object.keys(inDefaults))),
      channels: object("Channels by id.", builtIn, ref("ownChannel")),
    }),
    definitions: { ...inDefaults, chats, ownChannel },
  };
}

/** No key is required of an account, since it may come from the channel or the environment. */
function channelSchema(account: Keys, isOpen: boolean, more: Keys = {}): JsonSchema {
  const accounts = object(
    "Accounts by name. Without this, the channel is one account named default.",
    {},
    object("One account.", account, isOpen),
  );
  return object("A channel.", { ...account, ...more, accounts }, isOpen);
}

async function agentSchema(source: AgentSource): Promise<JsonSchema> {
  const type = lenient({ description: "The kind of agent.", enum: source.types });
  const byType: JsonSchema[] = [];
  for (const name of source.types) {
    const { schema } = await source.load(name);
    const keys = { type, ...keysIn(limitSchema), ...keysIn(schema) };
    byType.push(
      branch(
        { properties: { type: anyCase([name]) }, required: ["type"] },
        { ...object(`An agent of type ${name}.`, keys), required: shapeOf(schema).required },
      ),
    );
  }
  return { ...object("One agent.", { type }, true), required: ["type"], allOf: byType };
}

/** Unlike a union, this lets an editor complain of the one key that is wrong. */
function branch(condition: JsonSchema, consequence: JsonSchema): JsonSchema {
  // oxlint-disable-next-line unicorn/no-thenable -- a keyword of JSON Schema, and never a function
  return { if: condition, then: consequence };
}

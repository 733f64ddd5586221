import { resolveSettings } from "@underway/core";
import { memoize, settingsSchema } from "@underway/core/internal";
import { conversationKey } from "@underway/delivery";
import { z } from "zod";
import type { Context } from "./context.ts";
import { asObject, section } from "./keys.ts";
import { read } from "./read.ts";
import { suggest } from "./suggestions.ts";
import { merge, type ObjectNode, pick } from "./tree.ts";
import type { ChatSettings, EnabledAccount } from "./types.ts";

const MAX_CHATS = 1000;
/** Above what a person types, or forwards in one go. */
const DEFAULT_MESSAGES_PER_MINUTE = 60;
const EXAMPLE = '{ "streamMode": "progress" }';

function whyNotAnId(id: string): string | undefined {
  if (id === "") return "An id must not be empty.";
  // A Matrix id, such as @ann:example.org, also starts with @ or #, but has a colon.
  if (/^[@#][^:]*$|^<[@#]|^https?:|^t\.me\//.test(id)) {
    return "Write the id, not a name or a link: names can change hands. The bot tells a stranger their id in a direct message.";
  }
  if (/[\s,;]/.test(id))
    return "Write each id as its own item of the list, with no spaces or commas in it.";
  if (/^-?\d+(?:\.\d+|(?:\.\d+)?e\+?\d+)$/i.test(id) && !/^\d{10}\.\d{6}$/.test(id)) {
    return "This id has been rounded or reformatted. Write all its digits and nothing else.";
  }
  return undefined;
}

const idOrAnyone = z
  .string()
  .trim()
  .superRefine((id, check) => {
    const message = whyNotAnId(id);
    if (message !== undefined) check.addIssue({ code: "custom", message });
  });
const id = idOrAnyone.refine(
  (text) => text !== "*",
  '"*" works only in "allowFrom". List the ids.',
);

export const chatSchema = settingsSchema.extend({
  allowFrom: z.array(idOrAnyone).default([]).describe("The user ids to admit, or * for anyone."),
  allowChats: z
    .array(id)
    .default([])
    .describe("The ids of chats whose members are admitted there only."),
  approvers: z.array(id).default([]).describe("The user ids of those who may approve a tool."),
  requireMention: z
    .boolean()
    .default(true)
    .describe("In a group, answer only what is addressed to the bot."),
  whenBusy: z
    .enum(["queue", "interrupt", "steer"])
    .default("queue")
    .describe("What a new message does while a run is under way."),
  onRestart: z
    .enum(["continue", "mark"])
    .optional()
    .meta({ default: "continue" })
    .describe("Whether a run that has made a checkpoint goes on after a restart."),
  maxMessagesPerMinute: z
    .number()
    .int()
    .positive()
    .default(DEFAULT_MESSAGES_PER_MINUTE)
    .describe("How many requests one person may make."),
  agents: z.array(z.string().trim()).optional().describe("The agents that /agent may choose."),
});

/** The keys that can differ from chat to chat. */
export const CHAT_KEYS: readonly string[] = Object.keys(chatSchema.shape);
export const PROGRESS_KEYS: readonly string[] = Object.keys(resolveSettings().progress);

/** One of the keys of `agents`. */
export function agentNameSchema(names: readonly string[]): z.ZodString {
  return z
    .string()
    .trim()
    .refine((name) => names.includes(name), {
      error: ({ input }) =>
        `There is no such agent under "agents". ${suggest(String(input), names)}`,
    });
}

/** Made once for a file, since working out a schema's shape costs far more than reading by it. */
const schemaFor = memoize((agentNames: readonly string[]) => {
  const name = agentNameSchema(agentNames);
  return chatSchema.extend({ agent: name.optional(), agents: z.array(name).optional() });
});

function readSettings(
  node: ObjectNode,
  agentNames: readonly string[],
  context: Context,
): ChatSettings | undefined {
  const parsed = read(node, schemaFor(agentNames), context);
  if (!parsed) return undefined;
  const {
    allowFrom,
    allowChats,
    approvers,
    requireMention,
    whenBusy,
    onRestart,
    maxMessagesPerMinute,
    agent,
    agents,
    ...display
  } = parsed;
  return {
    ...resolveSettings(display),
    allowFrom,
    allowChats,
    approvers,
    requireMention,
    whenBusy,
    maxMessagesPerMinute,
    ...(onRestart && { onRestart }),
    ...(agent !== undefined && { agent }),
    ...(agents && { agents }),
  };
}

function keyOf(chat: Parameters<EnabledAccount["settingsFor"]>[0]): string {
  return conversationKey({ ...chat, chat: chat.id });
}

function chatsOf(layer: ObjectNode, context: Context): [string, ObjectNode][] {
  const chats = section(layer, "chats", `{ "1234": ${EXAMPLE} }`, context);
  if (chats.entries.size > MAX_CHATS) {
    context.faults.add(chats, `This names more chats than the limit of ${MAX_CHATS}.`);
    return [];
  }
  return [...chats.entries].flatMap(([chatId, node]) => {
    const problem = chatId === "*" ? 'For every group, write "inGroups".' : whyNotAnId(chatId);
    if (problem !== undefined) context.faults.add(node, problem);
    const chat = asObject(node, EXAMPLE, context);
    return chat ? [[chatId, chat]] : [];
  });
}

/** Works out the settings for every kind of chat from a layer, or from several merged. */
export function readChatSettings(
  layer: ObjectNode,
  agentNames: readonly string[],
  context: Context,
): Pick<EnabledAccount, "settings" | "settingsFor" | "hasOwnAllowFrom" | "overrides"> | undefined {
  const directNode = pick(layer, CHAT_KEYS);
  const inGroups = section(layer, "inGroups", EXAMPLE, context);
  const groupNode = merge(directNode, inGroups);
  const direct = readSettings(directNode, agentNames, context);
  const group = readSettings(groupNode, agentNames, context);
  const directChats = new Map<string, ChatSettings>();
  const groupChats = new Map<string, ChatSettings>();
  const chats = new Map(chatsOf(layer, context));
  for (const [chatId, own] of chats) {
    // `CHAT/THREAD` names a topic or thread, which inherits from its chat.
    const parent = chats.get(chatId.replace(/\/[^/]*$/, ""));
    const chat = parent && parent !== own ? merge(parent, own) : own;
    const asDirect = readSettings(merge(directNode, chat), agentNames, context);
    const asGroup = readSettings(merge(groupNode, chat), agentNames, context);
    if (asDirect) directChats.set(chatId, asDirect);
    if (asGroup) groupChats.set(chatId, asGroup);
  }
  if (!direct || !group) return undefined;
  return {
    settings: direct,
    settingsFor(chat) {
      const [named, others] = chat.isGroup ? [groupChats, group] : [directChats, direct];
      return named.get(keyOf(chat)) ?? named.get(chat.id) ?? others;
    },
    hasOwnAllowFrom: (chat) =>
      [chat.id, keyOf(chat)].some((key) => chats.get(key)?.entries.has("allowFrom")) ||
      (chat.isGroup && inGroups.entries.has("allowFrom")),
    overrides: {
      ...(layer.entries.has("inGroups") && { inGroups: group }),
      ...(groupChats.size > 0 && { chats: Object.fromEntries(groupChats) }),
    },
  };
}

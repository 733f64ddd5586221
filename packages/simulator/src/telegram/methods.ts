import { codePoints } from "../code-points.ts";
import { isLoopback } from "../courier.ts";
import { badRequest } from "./errors.ts";
import { getFile } from "./files.ts";
import type { Cost } from "./flood.ts";
import { sendChatAction, sendMessageDraft, sendRichMessageDraft } from "./indicators.ts";
import {
  MAX_COMMAND_DESCRIPTION_CODE_POINTS,
  MAX_COMMANDS,
  MAX_NOTE_CODE_POINTS,
  PRESS_DEADLINE_MS,
} from "./limits.ts";
import {
  deleteMessage,
  editMessageReplyMarkup,
  editMessageText,
  sendDocument,
  sendMessage,
  sendRichMessage,
  setMessageReaction,
} from "./messages.ts";
import { Params } from "./params.ts";
import type { Invocation } from "./world.ts";

export interface Method {
  readonly name: string;
  readonly cost: Cost;
  readonly run: (call: Invocation) => unknown;
}

const BY_COST: readonly (readonly [Cost, Record<string, Method["run"]>])[] = [
  ["write", { sendMessage, sendRichMessage, sendDocument }],
  ["write", { editMessageText, editMessageReplyMarkup, deleteMessage }],
  ["draft", { sendMessageDraft, sendRichMessageDraft }],
  ["typing", { sendChatAction }],
  ["free", { getMe, getUpdates, setWebhook, deleteWebhook, getWebhookInfo }],
  ["free", { answerCallbackQuery, setMyCommands, getMyCommands, getFile }],
  ["free", { setMessageReaction, getChatMember }],
];

const METHODS = new Map(
  BY_COST.flatMap(([cost, methods]) =>
    Object.entries(methods).map(([name, run]) => [name.toLowerCase(), { name, cost, run }]),
  ),
);

/** Method names are not case-sensitive. */
export function findMethod(name: string): Method | undefined {
  return METHODS.get(name.toLowerCase());
}

function getMe({ bot }: Invocation): object {
  return {
    ...bot.user,
    can_join_groups: true,
    can_read_all_group_messages: !bot.privacy,
    supports_inline_queries: false,
    has_topics_enabled: bot.topics ?? false,
  };
}

function getChatMember({ world, bot, params }: Invocation): object {
  const { admins } = world.enter(bot, params);
  const id = params.integer("user_id");
  if (!id) throw badRequest("invalid user_id specified");
  const user = { id, is_bot: false, first_name: "User" };
  return admins.has(id)
    ? { status: "administrator", user, is_anonymous: true }
    : { status: "member", user };
}

function getUpdates({ bot, params, signal }: Invocation): Promise<object[]> {
  return bot.updates.poll(params, signal);
}

function setWebhook({ world: { courier }, bot: { updates }, params }: Invocation): true {
  const url = params.string("url") ?? "";
  const secret = params.string("secret_token");
  if (url && !isLoopback(url) && !url.startsWith("https://")) {
    throw badRequest("bad webhook: An HTTPS URL must be provided for webhook");
  }
  if (secret && !/^[\w-]{1,256}$/.test(secret)) {
    throw badRequest("secret token contains unallowed characters");
  }
  if (params.flag("drop_pending_updates")) updates.drop();
  updates.allowed = params.list("allowed_updates") ?? updates.allowed;
  updates.setWebhook(url, isLoopback(url) ? { courier, secret } : undefined);
  return true;
}

function deleteWebhook({ bot: { updates }, params }: Invocation): true {
  updates.setWebhook("");
  // The first poll is sure to follow, so `idle` may as well wait for it.
  updates.setListening(true);
  if (params.flag("drop_pending_updates")) updates.drop();
  return true;
}

function getWebhookInfo({ bot: { updates } }: Invocation): object {
  return {
    url: updates.webhookUrl,
    has_custom_certificate: false,
    pending_update_count: updates.pending,
    last_error_message: updates.webhook?.lastError,
    ...(updates.allowed.length > 0 && { allowed_updates: updates.allowed }),
  };
}

function answerCallbackQuery({ world, bot, params }: Invocation): true {
  const id = params.string("callback_query_id") ?? "";
  const open = bot.presses.get(id);
  if (!open || world.now() - open.at > PRESS_DEADLINE_MS) {
    throw badRequest("query is too old and response timeout expired or query ID is invalid");
  }
  const note = params.string("text");
  if (codePoints(note ?? "") > MAX_NOTE_CODE_POINTS) throw badRequest("MESSAGE_TOO_LONG");
  bot.presses.delete(id);
  open.press.acknowledged = true;
  open.press.acknowledgedAt = world.now();
  if (note) open.press.note = note;
  return true;
}

function setMyCommands({ bot, params }: Invocation): true {
  const commands = (params.list("commands") ?? []).map((item) => {
    const fields = Params.of(item, "can't parse BotCommand: BotCommand");
    const command = fields.string("command")?.replace(/^\//, "") ?? "";
    const description = fields.string("description")?.trim();
    if (!/^[a-z\d_]{1,32}$/.test(command)) throw badRequest("BOT_COMMAND_INVALID");
    if (!description || codePoints(description) > MAX_COMMAND_DESCRIPTION_CODE_POINTS) {
      throw badRequest("BOT_COMMAND_DESCRIPTION_INVALID");
    }
    return { command, description, ...(fields.flag("is_ephemeral") && { is_ephemeral: true }) };
  });
  if (commands.length > MAX_COMMANDS) throw badRequest("BOT_COMMANDS_TOO_MUCH");
  bot.commands.set(menuKey(params), commands);
  return true;
}

function getMyCommands({ bot, params }: Invocation): readonly object[] {
  return bot.commands.get(menuKey(params)) ?? [];
}

function menuKey(params: Params): string {
  const scope = params.object("scope")?.values ?? { type: "default" };
  return JSON.stringify([scope, params.string("language_code") ?? ""]);
}

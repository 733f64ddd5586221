import {
  type CommandInfo,
  type ConnectContext,
  type Connection,
  defineChannel,
} from "@underway/delivery/channel";
import { Api, Bot } from "grammy";
import type { Update } from "grammy/types";
import { type Account, accountSchema, clientOptions } from "./account.ts";
import { setCommands } from "./commands.ts";
import { createDecoder } from "./decoder.ts";
import { diagnose } from "./diagnose.ts";
import { asAccountError, causeOf } from "./errors.ts";
import { isDirect } from "./limits.ts";
import { POLL_TIMEOUT_SECONDS, polling } from "./polling.ts";
import { asSignal } from "./signal.ts";
import { createTransport } from "./transport.ts";
import { setWebhook, webhook } from "./webhook.ts";

const PRIVACY_MODE =
  "Privacy mode is on, so in groups Telegram hides plain @mentions from this bot, and only commands " +
  "and replies reach it. Turn it off with /setprivacy at @BotFather and add the bot to each group " +
  "again, or make the bot an admin there";

/**
 * Telegram as a channel, by long polling or by webhook. Pass it to `runChannel` or `readConfig` to
 * serve the accounts of a config. For a bot that you already have, use `telegramLive`.
 */
export const telegram = defineChannel({
  id: "telegram",
  accountSchema,
  secrets: {
    botToken: { env: "TELEGRAM_BOT_TOKEN" },
    webhookSecret: { env: "TELEGRAM_WEBHOOK_SECRET" },
  },
  redelivers: true,
  isDirect,
  webhook,
  connect,
  diagnose,
});

async function connect(account: Account, context: ConnectContext): Promise<Connection> {
  const { botToken, webhookUrl, webhookSecret } = account;
  const { signal } = context;
  const client = clientOptions(account);
  const bot = new Bot(botToken, { client: { ...client, timeoutSeconds: POLL_TIMEOUT_SECONDS } });
  bot.botInfo = await bot.api.getMe(asSignal(signal)).catch((error: unknown) => {
    throw asAccountError(error) ?? new Error(`Telegram could not be reached: ${causeOf(error)}`);
  });

  const decode = createDecoder(bot);
  const session = {
    name: `@${bot.botInfo.username}`,
    botId: String(bot.botInfo.id),
    transport: createTransport(new Api(botToken, client), account),
    warnings: bot.botInfo.can_read_all_group_messages ? [] : [PRIVACY_MODE],
    decode: (update: unknown) => decode(update as Update),
    setCommands: (commands: readonly CommandInfo[]) => setCommands(bot.api, commands, signal),
  };
  if (webhookUrl !== undefined) {
    return {
      ...session,
      listen: () => setWebhook(bot.api, webhookUrl, webhookSecret, signal),
      async stopListening() {},
    };
  }

  return { ...session, ...polling(bot, decode, context) };
}

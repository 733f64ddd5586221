import {
  AccountError,
  type ConnectContext,
  type Connection,
  defineChannel,
  type Intake,
  type OutageLog,
  outageLog,
} from "@underway/delivery";
import { Api, Bot, type Transformer } from "grammy";
import type { Update } from "grammy/types";
import { type Account, accountSchema } from "./account.ts";
import { diagnose } from "./diagnose.ts";
import { asAccountError, causeOf } from "./errors.ts";
import { toInbound, UPDATES } from "./inbound.ts";
import { isDirect } from "./limits.ts";
import { Receipts } from "./receipts.ts";
import { asSignal } from "./signal.ts";
import { createTransport } from "./transport.ts";
import { setWebhook, webhook } from "./webhook.ts";

const POLL_SECONDS = 30;
/** Longer than a poll, and far shorter than grammy's default, so that a dead connection is noticed. */
const POLL_TIMEOUT_SECONDS = POLL_SECONDS + 15;

const PRIVACY_MODE =
  "Privacy mode is on, so in groups Telegram hides plain @mentions from this bot, and only commands " +
  "and replies reach it. Turn it off with /setprivacy at @BotFather and add the bot to each group " +
  "again, or make the bot an admin there";

/** Telegram as a channel of the host, by long polling or by webhook. */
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

async function connect(
  { botToken, apiRoot, webhookUrl, webhookSecret }: Account,
  { logger, signal, isHeld }: ConnectContext,
): Promise<Connection> {
  const client = apiRoot === undefined ? {} : { apiRoot: apiRoot.replace(/\/+$/, "") };
  const bot = new Bot(botToken, { client: { ...client, timeoutSeconds: POLL_TIMEOUT_SECONDS } });
  bot.botInfo = await bot.api.getMe(asSignal(signal)).catch((error: unknown) => {
    throw asAccountError(error) ?? new Error(`Telegram could not be reached: ${causeOf(error)}`);
  });

  const session = {
    name: `@${bot.botInfo.username}`,
    transport: createTransport(new Api(botToken, client)),
    warnings: bot.botInfo.can_read_all_group_messages ? [] : [PRIVACY_MODE],
    decode: (update: unknown) => toInbound({ update: update as Update, me: bot.botInfo }),
  };
  if (webhookUrl !== undefined) {
    return {
      ...session,
      listen: () => setWebhook(bot.api, webhookUrl, webhookSecret, signal),
      async stopListening() {},
    };
  }

  let intake: Intake | undefined;
  const receipts = new Receipts(logger);
  bot.api.config.use(watch(outageLog("Telegram", logger)), receipts.transformer);
  if (isHeld) bot.api.config.use(whileHeld(isHeld));
  bot.catch(({ error, ctx }) => {
    logger.error({ error }, "An update could not be handled");
    receipts.skip(ctx.update.update_id);
  });
  bot.use(async (context) => {
    const inbound = toInbound(context);
    await receipts.take(context.update.update_id, async () => inbound && intake?.receive(inbound));
  });

  return {
    ...session,
    listen: (receiver) =>
      new Promise((resolve, reject) => {
        let open = false;
        intake = receiver;
        const onStart = (): void => {
          open = true;
          resolve();
        };
        bot
          .start({ allowed_updates: UPDATES, timeout: POLL_SECONDS, onStart })
          .then(resolve, (error: unknown) => {
            const fault =
              asAccountError(error) ?? new AccountError(`Polling stopped: ${causeOf(error)}`);
            if (open) receiver.fail(fault);
            else reject(fault);
          });
      }),
    async stopListening() {
      await bot.stop().catch((error: unknown) => {
        logger.debug({ cause: causeOf(error) }, "The last updates could not be confirmed");
      });
    },
  };
}

/** One more poll would end that of the node which has taken over. */
function whileHeld(isHeld: () => boolean): Transformer {
  return async (next, method, payload, signal) => {
    if (!isHeld()) throw new Error("Another node may be polling");
    return next(method, payload, signal);
  };
}

/** grammy polls on through an outage without a word. */
function watch(outages: OutageLog): Transformer {
  return async (next, method, payload, signal) => {
    try {
      const response = await next(method, payload, signal);
      if (!response.ok && response.error_code >= 500) outages.down(response.description);
      else outages.up();
      return response;
    } catch (error) {
      if (!signal?.aborted) outages.down(causeOf(error));
      throw error;
    }
  };
}

import {
  AccountError,
  matchesSecret,
  type Webhook,
  type WebhookVerdict,
} from "@underway/delivery/channel";
import { type Api, GrammyError } from "grammy";
import { z } from "zod";
import type { Account } from "./account.ts";
import { asAccountError, causeOf } from "./errors.ts";
import { UPDATES } from "./inbound.ts";
import { asSignal } from "./signal.ts";

const SECRET_HEADER = "x-telegram-bot-api-secret-token";

const updateSchema = z.looseObject({ update_id: z.number().int() });

export function webhook({ botToken, webhookUrl, webhookSecret }: Account): Webhook | undefined {
  if (webhookUrl === undefined || webhookSecret === undefined) return undefined;
  return {
    url: webhookUrl,
    verify: ({ headers, body }) =>
      matchesSecret(headers.get(SECRET_HEADER), webhookSecret)
        ? readUpdate(body, botToken.split(":")[0])
        : { type: "refuse", status: 401, reason: "its secret token is not the webhookSecret" },
  };
}

function readUpdate(body: Uint8Array, botId = ""): WebhookVerdict {
  try {
    const update = updateSchema.parse(JSON.parse(new TextDecoder().decode(body)));
    // Each bot numbers its own updates, and an account can be given another bot's token.
    const id = `${botId}:${update.update_id}`;
    // Telegram's retry is the same request byte for byte, and comes until it is answered with 2xx.
    return { type: "accept", id, payload: update, mayRepeat: true };
  } catch {
    return { type: "refuse", status: 400, reason: "it is not an update" };
  }
}

/** Points Telegram at the webhook. The updates that wait there are kept. */
export async function setWebhook(
  api: Api,
  url: string,
  secret: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  try {
    await api.setWebhook(url, { secret_token: secret, allowed_updates: UPDATES }, asSignal(signal));
  } catch (error) {
    const reason = `Telegram did not take the webhookUrl: ${causeOf(error)}`;
    const isRefused = error instanceof GrammyError && error.error_code === 400;
    // A name that does not resolve now may do so in a minute.
    if (isRefused && !/resolve host/i.test(error.description)) throw new AccountError(reason);
    // oxlint-disable-next-line preserve-caught-error -- it holds the token and the secret
    throw asAccountError(error) ?? new Error(reason);
  }
}

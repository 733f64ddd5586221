import type { Finding } from "@underway/core";
import type { ConnectContext } from "@underway/delivery/channel";
import { Api } from "grammy";
import type { WebhookInfo } from "grammy/types";
import { type Account, clientOptions } from "./account.ts";
import { asAccountError, causeOf } from "./errors.ts";
import { asSignal } from "./signal.ts";

/** Looks at the webhook. It never polls, because that would end a running bot's own poll. */
export async function* diagnose(
  account: Account,
  { signal }: ConnectContext,
): AsyncGenerator<Finding> {
  const api = new Api(account.botToken, clientOptions(account));
  const info = await api.getWebhookInfo(asSignal(signal)).catch((error: unknown) => {
    throw asAccountError(error) ?? new Error(`The webhook could not be checked: ${causeOf(error)}`);
  });
  yield judge(info, account.webhookUrl);
}

function judge(info: WebhookInfo, ours: string | undefined): Finding {
  const { url, pending_update_count: pending, last_error_message: lastError } = info;
  if (!url) {
    const message = ours
      ? "No webhook is set yet, and starting Underway will set this account's"
      : "No webhook is taking this bot's updates";
    return { level: "ok", message };
  }
  // The path of a webhook is often its only password.
  const host = URL.canParse(url) ? new URL(url).host : "another program";
  if (url !== ours) {
    return {
      level: "failure",
      message: ours
        ? `A webhook other than the webhookUrl sends this bot's updates to ${host}, and starting Underway would replace it`
        : `A webhook sends this bot's updates to ${host}, and starting Underway would remove it`,
      fix: "Give this account a bot of its own. If that webhook is no longer used, start Underway once",
    };
  }
  // Telegram goes on reporting an error long after it has passed.
  if (pending === 0 || lastError === undefined) {
    return { level: "ok", message: `This account's webhook at ${host} is set` };
  }
  return {
    level: "warning",
    message: `Telegram cannot deliver to the webhook at ${host} (${lastError}). Updates waiting: ${pending}`,
    fix: "Check that Underway is running, and that the webhookUrl leads to its http port",
  };
}

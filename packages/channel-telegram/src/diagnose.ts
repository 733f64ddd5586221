import type { Finding } from "@underway/core";
import type { ConnectContext } from "@underway/delivery";
import { Api } from "grammy";
import type { Account } from "./account.ts";
import { asAccountError, causeOf } from "./errors.ts";
import { asSignal } from "./signal.ts";

/** Looks for a webhook. It never polls, because that would end a running bot's own poll. */
export async function* diagnose(
  { botToken, apiRoot }: Account,
  { signal }: ConnectContext,
): AsyncGenerator<Finding> {
  const api = new Api(botToken, apiRoot ? { apiRoot: apiRoot.replace(/\/+$/, "") } : {});
  const { url } = await api.getWebhookInfo(asSignal(signal)).catch((error: unknown) => {
    throw asAccountError(error) ?? new Error(`The webhook could not be checked: ${causeOf(error)}`);
  });
  if (!url) return yield { level: "ok", message: "No webhook is taking this bot's updates" };

  // The path of a webhook is often its only password.
  const host = URL.canParse(url) ? new URL(url).host : "another program";
  yield {
    level: "failure",
    message: `A webhook sends this bot's updates to ${host}, and starting Underway would remove it`,
    fix: "Give this account a bot of its own. If that webhook is no longer used, start Underway once",
  };
}

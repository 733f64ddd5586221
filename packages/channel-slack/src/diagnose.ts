import type { Finding } from "@underway/core";
import type { ConnectContext } from "@underway/delivery/channel";
import { type Account, socketToken } from "./account.ts";
import { createClients, routeOf } from "./client.ts";
import { BAD_APP_TOKEN, classify, signInError } from "./errors.ts";

/** Asks for a socket's address and leaves it unused: an open socket would take a running bot's events. */
export async function* diagnose(
  account: Account,
  { logger, signal }: ConnectContext,
): AsyncGenerator<Finding> {
  const appToken = socketToken(account);
  if (appToken === undefined) {
    const message = "Events come by HTTP. Only Slack's app settings can check the Request URL";
    return yield { level: "ok", message };
  }
  const clientFor = createClients(appToken, routeOf(account), logger);
  try {
    await clientFor(signal).apps.connections.open();
  } catch (error) {
    if (classify(error).kind !== "rate-limited") throw signInError(error, BAD_APP_TOKEN);
    return yield {
      level: "warning",
      message: "The app token was not checked, because Slack limits how often it may be",
      fix: "Check again in a minute",
    };
  }
  yield { level: "ok", message: "The app token can open a socket" };
}

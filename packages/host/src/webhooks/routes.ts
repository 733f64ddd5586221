import type { Logger } from "@underway/core";
import type { Webhook } from "@underway/delivery";
import { asyncScheduler, type TimestampProvider } from "rxjs";
import type { AccountConfig } from "../config/types.ts";
import type { Route } from "../http/route.ts";
import { withFields } from "../telemetry/log-fields.ts";
import type { Inbox } from "../store/inbox.ts";
import type { Store } from "../store/store.ts";
import { inboxOf } from "./table-inbox.ts";

/** Longer than the day for which a platform may go on posting a request again. */
const REMEMBER_MS = 25 * 3_600_000;
/** Anybody can post to a webhook, so nobody may fill the log that way. */
const LOG_INTERVAL_MS = 60_000;

/** A route for each account that has a webhook, whether or not this node serves that account. */
export function webhookRoutes(
  accounts: readonly AccountConfig[],
  store: Store,
  logger: Logger,
  clock: TimestampProvider = asyncScheduler,
): Route[] {
  return accounts.flatMap((account) => {
    if (!account.enabled || !account.webhook) return [];
    const log = withFields(logger, { account: account.id });
    return routeOf(account.id, account.webhook, inboxOf(store), log, clock);
  });
}

function routeOf(
  account: string,
  webhook: Webhook,
  inbox: Inbox,
  logger: Logger,
  clock: TimestampProvider,
): Route {
  const loggedAt = new Map<number, number>();
  function refuse(status: number, reason: string, error?: unknown): { status: number } {
    if (clock.now() - (loggedAt.get(status) ?? -Infinity) >= LOG_INTERVAL_MS) {
      loggedAt.set(status, clock.now());
      const level = status >= 500 ? "error" : "warn";
      logger[level]({ status, error }, `A webhook request was refused: ${reason}`);
    }
    return { status };
  }

  return {
    method: "POST",
    path: new URL(webhook.url).pathname,
    async handle(request) {
      const verdict = await webhook.verify({ ...request, receivedAt: clock.now() });
      if (verdict.type === "refuse") return refuse(verdict.status, verdict.reason);
      const { body, contentType } = verdict;
      const reply = {
        status: 200,
        body,
        headers: contentType ? { "content-type": contentType } : undefined,
      };
      if (verdict.type === "answer") return reply;
      const { id, payload, mayRepeat } = verdict;
      try {
        const isNew = await inbox.post(account, { id, payload }, REMEMBER_MS);
        return isNew || mayRepeat ? reply : refuse(409, "it repeats an earlier one");
      } catch (error) {
        return refuse(503, "it could not be stored, so it is left with the platform", error);
      }
    },
  };
}

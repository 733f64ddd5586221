import type { Logger } from "@underway/core";
import type { Transformer } from "grammy";
import { UPDATES } from "./inbound.ts";

/** grammy waits 3 s before each new try, so this many take 6 s or more. */
const LASTING_CONFLICTS = 3;
/**
 * A conflict is over when a poll waits its full time. A busy bot's polls never do, so this many
 * that work in a row end it too.
 */
const CALM_POLLS = 100;

/**
 * Keeps polling through a 409, at which grammy would stop. Two programs that poll end each other's
 * polls in turn and both get some updates, so one poll that works does not end a conflict.
 */
export function retryConflicts(logger: Logger): Transformer {
  let conflicts = 0;
  let calmPolls = 0;
  return async (next, method, payload, signal) => {
    if (method !== "getUpdates") return next(method, payload, signal);
    // The other program may have asked for other kinds of update, which Telegram remembers.
    const asked = conflicts > 0 ? { ...payload, allowed_updates: UPDATES } : payload;
    const response = await next(method, asked, signal);
    if (response.ok) {
      const isEmpty = Array.isArray(response.result) && response.result.length === 0;
      const waitedToEnd = isEmpty && "timeout" in payload;
      if (!waitedToEnd && ++calmPolls < CALM_POLLS) return response;
      if (conflicts >= LASTING_CONFLICTS)
        logger.info({}, "This bot has its updates to itself again");
      conflicts = 0;
    } else if (response.error_code === 409) {
      const fields = { cause: response.description };
      calmPolls = 0;
      conflicts += 1;
      if (conflicts === 1) logger.info(fields, "Another program interrupted a poll. Trying again");
      if (conflicts === LASTING_CONFLICTS) {
        logger.error(
          fields,
          "Another program is taking this bot's updates. Stop it, or give this account a bot of its own. Still trying",
        );
      }
      throw new Error(response.description);
    }
    return response;
  };
}

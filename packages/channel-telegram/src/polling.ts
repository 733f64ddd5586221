import {
  AccountError,
  type ConnectContext,
  type Connection,
  type Intake,
  type OutageLog,
  outageLog,
} from "@underway/delivery/channel";
import type { Bot, Transformer } from "grammy";
import { retryConflicts } from "./conflicts.ts";
import type { Decode } from "./decoder.ts";
import { asAccountError, causeOf } from "./errors.ts";
import { UPDATES } from "./inbound.ts";
import { PollOffset } from "./offset.ts";

const POLL_SECONDS = 30;
/** Longer than a poll, and far shorter than grammy's default, so that a dead connection is noticed. */
export const POLL_TIMEOUT_SECONDS = POLL_SECONDS + 15;

/** Hears by long polling, and confirms an update only once the intake has taken it. */
export function polling(
  bot: Bot,
  decode: Decode,
  { logger, isHeld }: ConnectContext,
): Pick<Connection, "listen" | "stopListening"> {
  let intake: Intake | undefined;
  const offset = new PollOffset(logger);
  bot.api.config.use(
    watch(outageLog("Telegram", logger)),
    offset.transformer,
    retryConflicts(logger),
  );
  if (isHeld) bot.api.config.use(whileHeld(isHeld));
  bot.catch(({ error, ctx }) => {
    logger.error({ error }, "An update could not be handled");
    offset.skip(ctx.update.update_id);
  });
  bot.use(async (context) => {
    const inbound = await decode(context.update);
    await offset.take(context.update.update_id, async () => inbound && intake?.receive(inbound));
  });

  return {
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

import { memoize } from "@underway/core";
import {
  createOwnBot,
  type OwnBotOptions,
  type RunResult,
  type Source,
  type StartOptions,
  type Transport,
} from "@underway/delivery";
import { Api, type Bot, type Context } from "grammy";
import { pressReader } from "./admins.ts";
import { toRequest, toStop } from "./inbound.ts";
import { isDirect } from "./limits.ts";
import { createTransport, type TransportOptions } from "./transport.ts";

/** The settings of `telegramLive`. */
export interface TelegramLiveOptions extends OwnBotOptions {
  /** The one folder from which the files of a Bot API server started with `--local` are read. */
  readonly apiFilesDir?: string;
  /** Sends tables, lists and long answers as rich messages, which older apps cannot show. */
  readonly richMessages?: boolean;
}

/** Where `start` shows a run. */
export interface TelegramTarget {
  /** A chat's id, or a public chat's `@name`. */
  readonly chat: number | string;
  /** A forum topic's id. */
  readonly thread?: number | string;
}

/**
 * What `telegramLive` returns. Neither `reply` nor `start` ever rejects: read the result to learn
 * how the run ended and whether its answer arrived.
 */
export interface TelegramLive {
  /**
   * Answers the update's message with a live run. Do not await this in a handler: grammy takes one
   * update at a time, so Stop and Approve could not arrive until the run was over.
   */
  reply(context: Context, source: Source, options?: StartOptions): Promise<RunResult>;
  /** Shows a run that nobody asked for in the chat, such as a scheduled job. */
  start(target: TelegramTarget, source: Source, options?: StartOptions): Promise<RunResult>;
  /** Marks the unfinished runs as interrupted. Call it before the process exits. */
  close(graceMs?: number): Promise<void>;
}

/** A client of our own, because plugins on the bot's may retry, queue or reformat what we send. */
const transportOf = memoize(({ token, options }: Api) => {
  const api = new Api(token, { ...options, canUseWebhookReply: undefined });
  const byOptions = new Map<string, Transport>();
  return (settings: TransportOptions): Transport => {
    const key = JSON.stringify(settings);
    const transport = byOptions.get(key) ?? createTransport(api, settings);
    byOptions.set(key, transport);
    return transport;
  };
});

/**
 * Adds live progress to a grammy bot of your own. Call it before adding handlers that take every
 * button press. It handles only its own buttons, and leaves deciding who may ask to you.
 */
export function telegramLive<C extends Context>(
  bot: Bot<C>,
  { apiFilesDir, richMessages = false, ...options }: TelegramLiveOptions = {},
): TelegramLive {
  const transport = transportOf(bot.api)({ apiFilesDir, richMessages });
  const own = createOwnBot(transport, options, { botToken: bot.token });
  const readPress = pressReader(bot.api);
  bot.use(async (context, next) => {
    const press = await readPress(context);
    const stop = toStop(context);
    // The bot may have drafts of its own, so its handlers hear of a Stop too.
    if (stop) own.handle(stop);
    return press ? own.handle(press) : next();
  });

  return {
    reply: (context, source, startOptions) => own.reply(toRequest(context), source, startOptions),
    start({ chat, thread }, source, startOptions) {
      const address = {
        chat: String(chat),
        thread: thread?.toString(),
        isGroup: !isDirect(String(chat)),
      };
      return own.start(address, source, startOptions);
    },
    close: (graceMs) => own.close(graceMs),
  };
}

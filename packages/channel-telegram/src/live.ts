import { memoize } from "@underway/core/internal";
import type { HostedBot, RunResult, Source } from "@underway/delivery";
import {
  type Address,
  createOwnBot,
  type InboundMessage,
  type OwnBot,
  type OwnBotOptions,
  type StartOptions,
  type Transport,
} from "@underway/delivery/channel";
import { AnsweredMessages, type EmbeddedHost, type ServedBot } from "@underway/delivery/internal";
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

/** Adds live progress to a grammy bot of your own, with a `host` for the agent and its history. */
export function telegramLive<C extends Context>(
  bot: Bot<C>,
  options: TelegramLiveOptions & { readonly host: EmbeddedHost },
): HostedBot<Context, TelegramTarget>;
/**
 * Adds live progress to a grammy bot of your own. Call it before adding handlers that take every
 * button press. It handles only its own buttons, and leaves deciding who may ask to you.
 */
export function telegramLive<C extends Context>(
  bot: Bot<C>,
  options?: TelegramLiveOptions,
): TelegramLive;
export function telegramLive<C extends Context>(
  bot: Bot<C>,
  all: TelegramLiveOptions & { readonly host?: EmbeddedHost } = {},
): TelegramLive | HostedBot<Context, TelegramTarget> {
  const { apiFilesDir, richMessages = false, host, ...options } = all;
  const transport = transportOf(bot.api)({ apiFilesDir, richMessages });
  const secrets = { botToken: bot.token };
  if (!host) return unhosted(bot, createOwnBot(transport, options, secrets));

  const [botId] = bot.token.split(":");
  const served = host.serve(
    {
      channel: { id: "telegram", isDirect },
      secrets: () => secrets,
      connect: async () => ({ name: `bot ${botId}`, botId, transport }),
    },
    options,
  );
  hearPresses(bot, served);
  return {
    reply: (context, replyOptions) => served.reply(toStoredRequest(context), replyOptions),
    start: (target, request) => served.start(addressOf(target), request),
    close: () => served.close(),
  } satisfies HostedBot<Context, TelegramTarget>;
}

function unhosted<C extends Context>(bot: Bot<C>, own: OwnBot): TelegramLive {
  const answered = new AnsweredMessages();
  hearPresses(bot, own);
  return {
    reply(context, source, startOptions) {
      const message = toRequest(context);
      const answer = (): Promise<RunResult> => own.reply(message, source, startOptions);
      if (!message) return answer();
      const { callbackQuery, msg } = context;
      const key = [
        message.address.chat,
        message.id,
        msg?.edit_date,
        message.text,
        callbackQuery?.id,
      ];
      return answered.once(key, answer, context);
    },
    start: (target, source, startOptions) => own.start(addressOf(target), source, startOptions),
    close: (graceMs) => own.close(graceMs),
  };
}

function hearPresses<C extends Context>(bot: Bot<C>, own: OwnBot | ServedBot): void {
  const readPress = pressReader(bot.api);
  bot.use(async (context, next) => {
    const press = await readPress(context);
    const stop = toStop(context);
    // The bot may have drafts of its own, so its handlers hear of a Stop too.
    if (stop) await own.handle(stop);
    return press ? own.handle(press) : next();
  });
}

/** A host takes each id once, and one message's button may be pressed many times. */
function toStoredRequest(context: Context): InboundMessage | undefined {
  const message = toRequest(context);
  const { callbackQuery, msg } = context;
  if (message && callbackQuery) return { ...message, id: `press:${callbackQuery.id}` };
  const isEdit = msg === context.editedMessage || msg === context.editedChannelPost;
  return message && isEdit ? { ...message, edited: true } : message;
}

function addressOf({ chat, thread }: TelegramTarget): Address {
  return { chat: String(chat), thread: thread?.toString(), isGroup: !isDirect(String(chat)) };
}

import type { App, Context } from "@slack/bolt";
import { consoleLogger } from "@underway/core";
import {
  BUTTON_PREFIX,
  createOwnBot,
  type InboundMessage,
  type OwnBotOptions,
  redactingLogger,
  type RunResult,
  type Source,
  type StartOptions,
} from "@underway/delivery";
import { LRUCache } from "lru-cache";
import { createClients } from "./client.ts";
import { createDownload, describeFiles, undescribedFiles } from "./files.ts";
import { addressOf, toMessage, toPress, toStop } from "./inbound.ts";
import { Names } from "./names.ts";
import { createTransport } from "./transport.ts";

/** How many answered messages are remembered, so that a second copy of one starts nothing. */
const MAX_ANSWERED = 1000;

/** Where `start` shows a run. */
export interface SlackTarget {
  /** A channel's id, or a user's for a direct message. */
  readonly chat: string;
  /** The `ts` of the thread's first message. */
  readonly thread?: string;
}

/** The argument that Bolt gives to a listener for `message` or `app_mention`. */
export interface SlackRequest {
  /** The payload that Slack sent, with the event in it. */
  readonly body: unknown;
  /** Bolt's context, which says who the bot is. */
  readonly context: Pick<Context, "botUserId">;
}

/**
 * What `slackLive` returns. Neither `reply` nor `start` ever rejects: read the result to learn how
 * the run ended and whether its answer arrived.
 */
export interface SlackLive {
  /**
   * Answers the listener's message with a live run. Slack may deliver a message several times, and
   * every copy resolves to the result of the one run.
   */
  reply(request: SlackRequest, source: Source, options?: StartOptions): Promise<RunResult>;
  /** Shows a run that nobody asked for in the chat, such as a scheduled job. */
  start(target: SlackTarget, source: Source, options?: StartOptions): Promise<RunResult>;
  /** Marks the unfinished runs as interrupted. Call it before the process exits. */
  close(graceMs?: number): Promise<void>;
}

/**
 * Adds live progress to a Bolt app of your own, made with a `token`. It handles only its own buttons
 * and Slack's Stop, and leaves deciding who may ask to you.
 */
export function slackLive(app: App, options: OwnBotOptions = {}): SlackLive {
  const { token: botToken, slackApiUrl } = app.client;
  if (!botToken) throw new TypeError("slackLive needs an app that was made with a bot `token`");

  const { fetch, headers } = app.webClientOptions;
  const logger = redactingLogger(options.logger ?? consoleLogger, { ...options.secrets, botToken });
  const route = { slackApiUrl, fetch, headers };
  const clientFor = createClients(botToken, route, logger);
  let botUser: string | undefined;
  const transport = createTransport(clientFor, {
    download: createDownload(botToken, route, clientFor),
    names: new Names(clientFor, logger),
    botUser: () => botUser,
  });
  const own = createOwnBot(transport, options, { botToken });
  const answered = new LRUCache<string, Promise<RunResult>>({ max: MAX_ANSWERED });

  app.action(new RegExp(`^${BUTTON_PREFIX}`), async ({ ack, body }) => {
    const press = toPress(body);
    if (press) own.handle(press);
    await ack();
  });
  app.event("agent_session_stopped", async ({ body }) => {
    const stop = toStop(body);
    if (stop) own.handle(stop);
  });

  async function answer(
    heard: InboundMessage,
    source: Source,
    startOptions: StartOptions | undefined,
  ): Promise<RunResult> {
    const isComplete = undescribedFiles(heard).length === 0;
    const [message] = isComplete ? [heard] : await describeFiles([heard], clientFor);
    return own.reply(message, source, startOptions);
  }

  return {
    reply({ body, context }, source, startOptions) {
      botUser = context.botUserId;
      const message = toMessage(body, botUser);
      // No list of people here tells a person's post through an app from another bot's.
      if (!message || message.edited || message.viaApp) return own.reply(undefined, source);
      const key = `${message.address.chat}/${message.id}`;
      const result = answered.get(key) ?? answer(message, source, startOptions);
      answered.set(key, result);
      return result;
    },
    start: ({ chat, thread }, source, startOptions) =>
      own.start(addressOf(chat, thread), source, startOptions),
    close: (graceMs) => own.close(graceMs),
  };
}

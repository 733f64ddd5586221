import type { App, Context } from "@slack/bolt";
import { consoleLogger } from "@underway/core";
import type { HostedBot, RunResult, Source } from "@underway/delivery";
import { BUTTON_PREFIX, createOwnBot, type InboundMessage, type OwnBot, type OwnBotOptions, type StartOptions } from "@underway/delivery/channel";
import { AnsweredMessages, type EmbeddedHost, redactingLogger, type ServedBot } from "@underway/delivery/internal";
import { createClients } from "./client.ts";
import { createDownload, describeFiles, undescribedFiles } from "./files.ts";
import { addressOf, toMessage, toPress, toStop } from "./inbound.ts";
import { isDirect } from "./limits.ts";
import { Names } from "./names.ts";
import { createTransport } from "./transport.ts";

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

/** As without a `host`, but that keeps the conversations, and knows the agent. */
export function slackLive(
  app: App,
  options: OwnBotOptions & { readonly host: EmbeddedHost },
): HostedBot<SlackRequest, SlackTarget>;
/**
 * Adds live progress to a Bolt app of your own, made with a `token`. It handles only its own buttons
 * and Slack's Stop, and leaves deciding who may ask to you.
 */
export function slackLive(app: App, options?: OwnBotOptions): SlackLive;
export function slackLive(
  app: App,
  { host, ...options }: OwnBotOptions & { readonly host?: EmbeddedHost } = {},
): SlackLive | HostedBot<SlackRequest, SlackTarget> {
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

  function read({ body, context }: SlackRequest): InboundMessage | undefined {
    botUser = context.botUserId;
    const message = toMessage(body, botUser);
    // No list of people here tells a person's post through an app from another bot's.
    return message?.viaApp ? undefined : message;
  }

  async function withFiles<Result>(
    heard: InboundMessage,
    reply: (message: InboundMessage | undefined) => Promise<Result>,
  ): Promise<Result> {
    const isComplete = undescribedFiles(heard).length === 0;
    const [message] = isComplete ? [heard] : await describeFiles([heard], clientFor);
    return reply(message);
  }

  if (host) {
    const served = host.serve(
      {
        channel: { id: "slack", bareCommands: true, isDirect },
        secrets: () => ({ botToken }),
        async connect({ signal }) {
          const me = await clientFor(signal).auth.test();
          botUser = me.user_id;
          return { name: `@${me.user ?? botUser}`, botId: botUser, transport };
        },
      },
      options,
    );
    hearPresses(app, served);
    return {
      async reply(request, replyOptions) {
        const message = read(request);
        // A listener for `message` hears deletions and link previews too, which are no fault.
        return message ? withFiles(message, (it) => served.reply(it, replyOptions)) : false;
      },
      start: (target, request) => served.start(target, request),
      close: () => served.close(),
    } satisfies HostedBot<SlackRequest, SlackTarget>;
  }

  const own = createOwnBot(transport, options, { botToken });
  const answered = new AnsweredMessages();
  hearPresses(app, own);
  return {
    reply(request, source, startOptions) {
      const message = read(request);
      if (!message || message.edited) return own.reply(undefined, source);
      return answered.once([message.address.chat, message.id], () =>
        withFiles(message, (it) => own.reply(it, source, startOptions)),
      );
    },
    start: ({ chat, thread }, source, startOptions) =>
      own.start(addressOf(chat, thread), source, startOptions),
    close: (graceMs) => own.close(graceMs),
  };
}

function hearPresses(app: App, own: OwnBot | ServedBot): void {
  app.action(new RegExp(`^${BUTTON_PREFIX}`), async ({ ack, body }) => {
    const press = toPress(body);
    await Promise.all([press && own.handle(press), ack()]);
  });
  app.event("agent_session_stopped", async ({ body }) => {
    const stop = toStop(body);
    if (stop) await own.handle(stop);
  });
}

import type { App, Context } from "@slack/bolt";
import { consoleLogger } from "@underway/core";
import type { HostedBot, RunResult, Source } from "@underway/delivery";
import {
  BUTTON_PREFIX,
  createOwnBot,
  type InboundMessage,
  type OwnBot,
  type OwnBotOptions,
  type StartOptions,
  type Transport,
} from "@underway/delivery/channel";
import {
  AnsweredMessages,
  type EmbeddedHost,
  redactingLogger,
  type ServedBot,
} from "@underway/delivery/internal";
import { type ClientFor, createClients } from "./client.ts";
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

/** What all `slackLive`s of one app share, so that they keep one budget and take a press once. */
interface Shared {
  readonly clientFor: ClientFor;
  readonly transport: Transport;
  readonly presses: WeakSet<object>;
  botUser?: string | undefined;
}

const sharedBy = new WeakMap<App, Shared>();

/** Adds live progress to a Bolt app of your own, with a `host` for the agent and its history. */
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
  const { token: botToken } = app.client;
  if (!botToken) throw new TypeError("slackLive needs an app that was made with a bot `token`");
  const shared = sharedBy.get(app) ?? share(app, botToken, options);
  sharedBy.set(app, shared);
  if (!host) return unhosted(app, shared, createOwnBot(shared.transport, options, { botToken }));

  const served = host.serve(
    {
      channel: { id: "slack", bareCommands: true, isDirect },
      secrets: () => ({ botToken }),
      async connect({ signal }) {
        const { user, user_id: botId } = await shared.clientFor(signal).auth.test();
        shared.botUser = botId;
        return { name: `@${user ?? botId}`, botId, transport: shared.transport };
      },
    },
    options,
  );
  const stopHearing = hearPresses(app, shared, served);
  return {
    async reply(request, replyOptions) {
      const message = read(request, shared);
      // A listener for `message` hears deletions and link previews too, which are no fault.
      return message ? withFiles(message, shared, (it) => served.reply(it, replyOptions)) : false;
    },
    start: (target, request) => served.start(target, request),
    close: () => served.close().finally(stopHearing),
  } satisfies HostedBot<SlackRequest, SlackTarget>;
}

function unhosted(app: App, shared: Shared, own: OwnBot): SlackLive {
  const answered = new AnsweredMessages();
  hearPresses(app, shared, own);
  return {
    reply(request, source, startOptions) {
      const message = read(request, shared);
      if (!message || message.edited) return own.reply(undefined, source);
      return answered.once([message.address.chat, message.id], () =>
        withFiles(message, shared, (it) => own.reply(it, source, startOptions)),
      );
    },
    start: ({ chat, thread }, source, startOptions) =>
      own.start(addressOf(chat, thread), source, startOptions),
    close: (graceMs) => own.close(graceMs),
  };
}

function share(app: App, botToken: string, options: OwnBotOptions): Shared {
  const { fetch, headers } = app.webClientOptions;
  const logger = redactingLogger(options.logger ?? consoleLogger, { ...options.secrets, botToken });
  const route = { slackApiUrl: app.client.slackApiUrl, fetch, headers };
  const clientFor = createClients(botToken, route, logger);
  const shared: Shared = {
    clientFor,
    transport: createTransport(clientFor, {
      download: createDownload(botToken, route, clientFor),
      names: new Names(clientFor, logger),
      botUser: () => shared.botUser,
    }),
    presses: new WeakSet(),
  };
  return shared;
}

function read({ body, context }: SlackRequest, shared: Shared): InboundMessage | undefined {
  shared.botUser = context.botUserId;
  const message = toMessage(body, context.botUserId);
  // A post through an app may be another bot's, and there is no `allowFrom` here to tell.
  return message?.viaApp ? undefined : message;
}

/** Calls `reply` at once unless a file must be described first, so that messages keep their order. */
async function withFiles<Result>(
  heard: InboundMessage,
  { clientFor }: Shared,
  reply: (message: InboundMessage | undefined) => Promise<Result>,
): Promise<Result> {
  const isComplete = undescribedFiles(heard).length === 0;
  const [message] = isComplete ? [heard] : await describeFiles([heard], clientFor);
  return reply(message);
}

/** Returns a function that leaves the presses to a later call for the same app. */
function hearPresses(app: App, { presses }: Shared, own: OwnBot | ServedBot): () => void {
  let isHearing = true;
  app.action(new RegExp(`^${BUTTON_PREFIX}`), async ({ ack, body }) => {
    if (!isHearing || presses.has(body)) return;
    presses.add(body);
    const press = toPress(body);
    await Promise.all([press && own.handle(press), ack()]);
  });
  app.event("agent_session_stopped", async ({ body }) => {
    const stop = toStop(body);
    if (isHearing && stop) await own.handle(stop);
  });
  return () => void (isHearing = false);
}

import { memoize } from "@underway/core/internal";
import type { HostedBot, RunResult, Secrets, Source } from "@underway/delivery";
import {
  createOwnBot,
  type InboundPress,
  type OwnBot,
  type OwnBotOptions,
  type StartOptions,
  type Transport,
} from "@underway/delivery/channel";
import { AnsweredMessages, type EmbeddedHost } from "@underway/delivery/internal";
import { type Client, type ClientUser, Events, type Interaction, type Message } from "discord.js";
import { addressOf } from "./address.ts";
import { toPress, toRequest } from "./inbound.ts";
import { createTransport } from "./transport.ts";

/** Options of `discordLive`, for every run that it shows. */
export interface DiscordLiveOptions extends OwnBotOptions {
  /** Whether a mention in a server's channel is answered in a new thread. By default it is. */
  readonly threads?: boolean;
}

/** Where `start` shows a run. */
export interface DiscordTarget {
  /** A channel's id. For a direct message, that of `user.createDM()`. */
  readonly chat: string;
  /** The id of a thread in that channel. */
  readonly thread?: string;
}

/**
 * What `discordLive` returns. Neither `reply` nor `start` ever rejects: read the result to learn
 * how the run ended and whether its answer arrived.
 */
export interface DiscordLive {
  /** Answers the message with a live run. */
  reply(message: Message, source: Source, options?: StartOptions): Promise<RunResult>;
  /** Shows a run that nobody asked for, such as a scheduled job. `login` must have been called. */
  start(target: DiscordTarget, source: Source, options?: StartOptions): Promise<RunResult>;
  /** Marks the unfinished runs as interrupted. Call it before the process exits. */
  close(graceMs?: number): Promise<void>;
}

/** What all `discordLive`s of one client share, so that they keep one budget and answer once. */
interface Shared {
  readonly transports: Map<string | null, Transport>;
  readonly presses: WeakSet<Interaction>;
}

const sharedBy = memoize<Client, Shared>(() => ({ transports: new Map(), presses: new WeakSet() }));

/** Adds live progress to a discord.js client of your own, with a `host` for the agent and its history. */
export function discordLive(
  client: Client,
  options: DiscordLiveOptions & { readonly host: EmbeddedHost },
): HostedBot<Message, DiscordTarget>;
/**
 * Adds live progress to a discord.js client of your own, before or after it logs in. It changes
 * none of the client's settings, handles only its own buttons, and leaves deciding who may ask to you.
 */
export function discordLive(client: Client, options?: DiscordLiveOptions): DiscordLive;
export function discordLive(
  client: Client,
  options: DiscordLiveOptions & { readonly host?: EmbeddedHost } = {},
): DiscordLive | HostedBot<Message, DiscordTarget> {
  const { threads = true, host, ...shown } = options;
  if (!host) return unhosted(client, shown, threads);

  const isDirect = (chat: string): boolean => client.channels.cache.get(chat)?.isDMBased() === true;
  const served = host.serve(
    {
      channel: { id: "discord", bareCommands: true, isDirect },
      secrets: () => secretsOf(client),
      async connect({ signal }) {
        const { id, username } = await signedIn(client, signal);
        return { name: `@${username}`, botId: id, transport: transportOf(client) };
      },
    },
    shown,
  );
  const stopHearing = hearPresses(client, (press) => void served.handle(press));
  return {
    reply(message, replyOptions) {
      const edited = message.editedTimestamp !== null;
      return served.reply({ ...toRequest(message, threads), edited }, replyOptions);
    },
    start: (target, request) => served.start(target, request),
    close: () => served.close().finally(stopHearing),
  } satisfies HostedBot<Message, DiscordTarget>;
}

function unhosted(client: Client, options: OwnBotOptions, threads: boolean): DiscordLive {
  const bots = new Map<string | null, OwnBot>();
  const answered = new AnsweredMessages();

  /** One bot for each token, which it masks. The client has no token until `login`. */
  function own(): OwnBot {
    const bot =
      bots.get(client.token) ?? createOwnBot(transportOf(client), options, secretsOf(client));
    bots.set(client.token, bot);
    return bot;
  }

  // A wrong option is refused now, and not at the first message.
  own();
  hearPresses(client, (press) => own().handle(press));

  return {
    reply: (message, source, startOptions) =>
      answered.once(
        [message.id, message.editedTimestamp],
        () => own().reply(toRequest(message, threads), source, startOptions),
        message,
      ),
    start({ chat, thread }, source, startOptions) {
      const channel = client.channels.cache.get(thread ?? chat);
      const address = channel ? addressOf(channel) : { chat, thread, isGroup: true };
      return own().start(address, source, startOptions);
    },
    async close(graceMs) {
      await Promise.all(Array.from(bots.values(), (bot) => bot.close(graceMs)));
    },
  };
}

function transportOf(client: Client): Transport {
  const { token, rest } = client;
  const { transports } = sharedBy(client);
  const transport =
    transports.get(token) ??
    createTransport({ token, options: { ...rest.options, agent: rest.agent } }, () => ({
      botId: client.user?.id,
      client,
    }));
  transports.set(token, transport);
  return transport;
}

function secretsOf({ token }: Client): Secrets {
  return token ? { botToken: token } : {};
}

/** Returns a function that leaves the presses to a later call for the same client. */
function hearPresses(client: Client, handle: (press: InboundPress) => void): () => void {
  const { presses } = sharedBy(client);
  const hear = (interaction: Interaction): void => {
    const press = toPress(interaction);
    if (!press || presses.has(interaction)) return;
    presses.add(interaction);
    handle(press);
  };
  client.on(Events.InteractionCreate, hear);
  return () => void client.off(Events.InteractionCreate, hear);
}

/** Waits for the owner's `login`. `events.once` would take the client's errors as its own. */
function signedIn(client: Client, signal: AbortSignal): Promise<ClientUser> {
  return new Promise((resolve, reject) => {
    if (client.user) return resolve(client.user);
    client.once(Events.ClientReady, ({ user }) => resolve(user));
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

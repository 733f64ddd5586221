import { memoize } from "@underway/core";
import {
  createOwnBot,
  type OwnBot,
  type OwnBotOptions,
  type RunResult,
  type Source,
  type StartOptions,
  type Transport,
} from "@underway/delivery";
import { type Client, Events, type Interaction, type Message } from "discord.js";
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

/**
 * Adds live progress to a discord.js client of your own, before or after it logs in. It changes
 * none of the client's settings, handles only its own buttons, and leaves deciding who may ask to you.
 */
export function discordLive(client: Client, options: DiscordLiveOptions = {}): DiscordLive {
  const { threads = true, ...shown } = options;
  const { transports, presses } = sharedBy(client);
  const bots = new Map<string | null, OwnBot>();

  /** One bot for each token, which it masks. The client has no token until `login`. */
  function own(): OwnBot {
    const { token, rest } = client;
    const transport =
      transports.get(token) ??
      createTransport({ token, options: { ...rest.options, agent: rest.agent } }, () => ({
        botId: client.user?.id,
        client,
      }));
    const bot = bots.get(token) ?? createOwnBot(transport, shown, token ? { botToken: token } : {});
    transports.set(token, transport);
    bots.set(token, bot);
    return bot;
  }

  // A wrong option is refused now, and not at the first message.
  own();
  client.on(Events.InteractionCreate, (interaction) => {
    const press = toPress(interaction);
    if (!press || presses.has(interaction)) return;
    presses.add(interaction);
    own().handle(press);
  });

  return {
    reply: (message, source, startOptions) =>
      own().reply(toRequest(message, threads), source, startOptions),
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

import { once } from "node:events";
import { Client, DiscordAPIError, GatewayIntentBits, Partials, REST, Routes } from "discord.js";
import type { APIMessage, ClientOptions, Interaction, Message, RESTOptions } from "discord.js";
import { onTestFinished } from "vitest";
import { startDiscord } from "../index.ts";
import type { Chat, DiscordOptions } from "../index.ts";

const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
export const PLAIN_INTENTS = Guilds | GuildMessages | DirectMessages;

/** A server on a virtual clock, a guild channel, and the real discord.js pointed at it. */
export async function stage(options: DiscordOptions = {}) {
  let time = 1_800_000_000_000;
  const clock = { now: () => time, advance: (ms: number) => void (time += ms) };
  const sim = await startDiscord({ limits: "none", now: clock.now, ...options });
  const clients: Client[] = [];
  onTestFinished(async () => {
    for (const client of clients) await client.destroy();
    await sim.close();
  });
  const settings: Partial<RESTOptions> = {
    api: `${sim.apiRoot}/api`,
    retries: 0,
    rejectOnRateLimit: () => true,
    globalRequestsPerSecond: Infinity,
    hashSweepInterval: 0,
    handlerSweepInterval: 0,
  };
  /** A client that remembers no buckets, so that every call reaches the server. */
  const rest = (token = sim.token) => new REST(settings).setToken(token);
  const chat = sim.group();
  const channelOf = (where: Chat) => where.threadId ?? where.id;

  const newClient = (more: Partial<ClientOptions> = {}) => {
    const client = new Client({
      intents: PLAIN_INTENTS | MessageContent,
      partials: [Partials.Channel],
      rest: settings,
      // Spares the tests the 5 s that discord.js leaves between two identifies.
      ws: { buildIdentifyThrottler: () => ({ waitForIdentify: async () => {} }) },
      ...more,
    });
    clients.push(client);
    return client;
  };

  return {
    sim,
    clock,
    chat,
    rest,
    newClient,
    send: (body: object, where: Chat = chat) =>
      rest().post(Routes.channelMessages(channelOf(where)), { body }) as Promise<APIMessage>,
    edit: (id: string, body: object, where: Chat = chat) =>
      rest().patch(Routes.channelMessage(channelOf(where), id), { body }),
    login: async (more: Partial<ClientOptions> = {}, token = sim.token) => {
      const client = newClient(more);
      const heard: Message[] = [];
      const presses: Interaction[] = [];
      client.on("messageCreate", (message) => void heard.push(message));
      client.on("interactionCreate", (interaction) => void presses.push(interaction));
      await Promise.all([once(client, "clientReady"), client.login(token)]);
      return { client, heard, presses };
    },
  };
}

/** `ok`, or Discord's code for the refusal. */
export async function verdict(call: Promise<unknown>): Promise<string | number> {
  try {
    await call;
    return "ok";
  } catch (error) {
    if (error instanceof DiscordAPIError) return error.code || error.status;
    throw error;
  }
}

export const button = (id: string, more: object = {}) => ({
  type: 2,
  style: 1,
  label: id,
  custom_id: id,
  ...more,
});

export const row = (...components: object[]) => ({ type: 1, components });

import { discordLive } from "@underway/channel-discord";
import { Client, Events, GatewayIntentBits, type Message } from "discord.js";
import { modelAgent } from "./agent.ts";
import { complete } from "./model-client.ts";
import { onceASecond } from "./once-a-second.ts";
import { readSetup, tell } from "./protocol.ts";

const { apiRoot, token, modelUrl, baseline } = readSetup();
const client = new Client({
  intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages],
  rest: { api: `${apiRoot}/api` },
});
// A thread has limits of its own, so the runs share the channel's only if they answer in place.
const live = baseline ? undefined : discordLive(client, { threads: false });

function plainly(asked: Message): Promise<void> {
  return onceASecond<Message>(complete(modelUrl, asked.content), {
    maxChars: 2000,
    send: (text) => asked.reply(text),
    edit: (message, text) => message.edit(text),
  });
}

client.on(Events.MessageCreate, (message) => {
  if (message.author.bot) return;
  if (live) void live.reply(message, modelAgent(modelUrl));
  else plainly(message).catch(console.error);
});
client.once(Events.ClientReady, () => tell("ready"));
await client.login(token);

import { startDiscord } from "@underway/simulator";
import { recorder, scripted, VirtualClock } from "@underway/testkit";
import { Client, Events, Partials } from "discord.js";
import { onTestFinished, vi } from "vitest";
import { discordLive } from "../live.ts";

export const ANN = { id: "1001", name: "Ann" };
export const BOB = { id: "1002", name: "Bob" };

/** Waits for something that crosses a real socket. */
export const eventually = (check) => vi.waitFor(check, { interval: 2, timeout: 4000 });

/** A discord.js client with `discordLive`, logged in to a strict server on a virtual clock. */
export async function world({ login = true, ...options } = {}, server = {}) {
  const clock = new VirtualClock();
  const sim = await startDiscord({ now: clock.now, sleep: clock.sleep, ...server });
  clock.held = () => sim.held;

  const { logs, logger } = recorder();
  const client = new Client({
    intents: ["Guilds", "GuildMessages", "DirectMessages"],
    partials: [Partials.Channel],
    rest: { api: `${sim.apiRoot}/api` },
  });
  const live = discordLive(client, { scheduler: clock, logger, ...options });
  onTestFinished(async () => {
    await clock.until(live.close());
    await client.destroy();
    await sim.close();
  });

  let onQuestion;
  client.on(Events.MessageCreate, (message) => message.author.bot || onQuestion(message));
  if (login) await client.login(sim.token);

  /** Ann asks, with a mention unless the chat is direct, and the agent starts. */
  async function ask(chat, agent, { text = "Question", mention = chat !== dm } = {}) {
    const heard = new Promise((resolve) => (onQuestion = resolve));
    const question = chat.say(text, { from: ANN, mention: mention || undefined });
    const result = live.reply(await heard, Array.isArray(agent) ? scripted(clock, agent) : agent);
    return { question, thread: () => chat.thread(question.id), done: () => clock.until(result) };
  }

  async function run(...args) {
    const asked = await ask(...args);
    return { ...asked, result: await asked.done() };
  }

  async function press(chat, label, from = ANN) {
    const pressed = chat.press(label, { from });
    await sim.idle();
    await clock.advance();
    return pressed;
  }

  const dm = sim.dm(ANN);
  return { clock, sim, client, live, logs, ask, run, press, dm };
}

export const cards = (chat) => chat.botMessages().flatMap((message) => message.cards);
export const callsTo = (sim, method) => sim.calls.filter((it) => it.method === method);

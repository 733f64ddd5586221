import { startTelegram } from "@underway/simulator";
import { scripted, VirtualClock } from "@underway/testkit";
import { Bot } from "grammy";
import { onTestFinished } from "vitest";
import { telegramLive } from "../live.ts";

export const MODES = ["off", "progress", "partial", "block"];
export const ANN = { id: "1001", name: "Ann" };
export const BOB = { id: "1002", name: "Bob" };
export const WRITES = ["sendMessage", "editMessageText", "deleteMessage"];

/** A grammy bot with `telegramLive`, polling a strict server on a virtual clock. */
export async function world(options = {}, server = {}) {
  const clock = new VirtualClock();
  const sim = await startTelegram({
    now: clock.now,
    sleep: clock.sleep,
    limits: "harsh",
    ...server,
  });
  clock.held = () => sim.held;

  const logs = [];
  const record = (level) => (fields, message) => logs.push({ level, message, ...fields });
  const logger = Object.fromEntries(
    ["debug", "info", "warn", "error"].map((it) => [it, record(it)]),
  );
  const bot = new Bot(sim.token, { client: { apiRoot: sim.apiRoot } });
  const live = telegramLive(bot, { scheduler: clock, logger, ...options });

  let next;
  bot.on("message:text", (context) => {
    next.result = live.reply(context, next.agent, next.options);
  });
  let polling;
  await new Promise((onStart) => void (polling = bot.start({ onStart })));
  onTestFinished(async () => {
    await clock.until(live.close());
    await bot.stop();
    await polling;
    await sim.close();
  });

  /** Ann asks, and the agent starts. */
  async function ask(chat, agent, { text = "Question", say, ...start } = {}) {
    const run = (next = {
      agent: Array.isArray(agent) ? scripted(clock, agent) : agent,
      options: start,
    });
    const question = chat.say(text, { from: ANN, ...say });
    await sim.idle();
    return { question, done: () => clock.until(run.result) };
  }

  async function press(chat, label, pressOptions = {}) {
    const pressed = chat.press(label, { from: ANN, ...pressOptions });
    await sim.idle();
    await clock.advance();
    return pressed;
  }

  const run = async (...args) => (await ask(...args)).done();
  return { clock, sim, bot, live, logs, ask, run, press, dm: sim.dm(ANN) };
}

export const texts = (chat) => chat.botMessages().map((message) => message.text);
export const shown = (chat) => texts(chat).join("\n");
export const words = (chat) => shown(chat).split(/\s+/).join(" ");
export const labels = (chat) =>
  chat.botMessages().flatMap((it) => it.buttons.map(({ label }) => label));
export const story = (chat) =>
  chat.history().map(({ change, text }) => (change === "delete" ? change : `${change} ${text}`));
export const everShown = (chat) =>
  chat
    .history()
    .map((version) => version.text)
    .join("\n");
export const styled = (message, style) =>
  message.spans
    .filter((it) => it.style === style)
    .map((it) => message.text.slice(it.offset, it.offset + it.length));

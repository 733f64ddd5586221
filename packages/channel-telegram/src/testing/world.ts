import { startTelegram } from "@underway/simulator";
import { recorder, scripted, texts, VirtualClock } from "@underway/testkit";
import { Bot } from "grammy";
import { onTestFinished } from "vitest";
import { telegramLive } from "../live.ts";

export const MODES = ["off", "progress", "partial", "block"];
export const ANN = { id: "1001", name: "Ann" };
export const WRITES = ["sendMessage", "editMessageText", "deleteMessage"];

/** A grammy bot with `telegramLive`, polling a strict server on a virtual clock. */
export async function world(options = {}, server = {}, addHandlers = () => {}) {
  const clock = new VirtualClock();
  const sim = await startTelegram({
    now: clock.now,
    sleep: clock.sleep,
    limits: "harsh",
    ...server,
  });
  clock.held = () => sim.held;

  const { logs, logger } = recorder();
  const bot = new Bot(sim.token, { client: { apiRoot: sim.apiRoot } });
  const live = telegramLive(bot, { scheduler: clock, logger, ...options });

  addHandlers(bot, live);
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

export const shown = (chat) => texts(chat).join("\n");
export const story = (chat) =>
  chat.history().map(({ change, text }) => (change === "delete" ? change : `${change} ${text}`));
export const everShown = (chat) =>
  chat
    .history()
    .map((version) => version.text)
    .join("\n");

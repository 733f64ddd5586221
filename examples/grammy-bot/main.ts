import { telegramLive } from "@underway/channel-telegram";
import { type Agent, fromAiSdk } from "@underway/core";
import { Bot } from "grammy";
import { ask } from "./assistant.ts";
import { env } from "./env.ts";

const bot = new Bot(env.TELEGRAM_BOT_TOKEN, { client: { apiRoot: env.TELEGRAM_API_ROOT } });
const owner = bot.filter((ctx) => String(ctx.from?.id) === env.TELEGRAM_USER_ID);
owner.command("start", (ctx) => ctx.reply("Ask me what time it is anywhere."));

// The bot had all of the above already. These lines add the progress, the streaming and Stop.
const live = telegramLive(bot, {
  streamMode: "partial",
  progress: { toolMessages: { local_time: "Checking the time in {timeZone}..." } },
  secrets: env.LLM_KEY ? { LLM_KEY: env.LLM_KEY } : {},
});
const agent: Agent = ({ text }, { signal }) => fromAiSdk(ask(text, signal));
// Not awaited: grammy takes one update at a time, and Stop must be able to arrive.
owner.on("message:text", (ctx) => void live.reply(ctx, agent));

bot.catch(({ message }) => console.error(message));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void bot.stop());
await bot.start({ onStart: ({ username }) => console.log(`Listening as @${username}`) });
await live.close();

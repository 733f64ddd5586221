import { telegramLive } from "@underway/channel-telegram";
import { embeddedHost } from "@underway/host";
import { openSqliteStore } from "@underway/store-sqlite";
import { Bot } from "grammy";
import { agent } from "./agent.ts";

const { TELEGRAM_BOT_TOKEN, TELEGRAM_USER_ID, TELEGRAM_API_ROOT, STATE_DIR } = process.env;
if (!TELEGRAM_BOT_TOKEN || !TELEGRAM_USER_ID) {
  console.error("Set TELEGRAM_BOT_TOKEN and TELEGRAM_USER_ID.");
  process.exit(2);
}

const bot = new Bot(TELEGRAM_BOT_TOKEN, { client: { apiRoot: TELEGRAM_API_ROOT } });
const store = openSqliteStore(STATE_DIR ?? ".underway/grammy-store");
const live = telegramLive(bot, { streamMode: "partial", host: embeddedHost({ agent, store }) });

const owner = bot.filter((ctx) => String(ctx.from?.id) === TELEGRAM_USER_ID.trim());
owner.command("start", (ctx) => ctx.reply("Say “check”, or name a version to release."));
// With a host, reply waits only until the message is stored.
owner.on("message:text", (ctx) => live.reply(ctx));

bot.catch(({ message }) => console.error(message));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void bot.stop());
await bot.start({ onStart: ({ username }) => console.log(`Listening as @${username}`) });
await live.close();
await store.close();

import { telegramLive } from "@underway/channel-telegram";
import { Bot } from "grammy";
import { modelAgent } from "./agent.ts";
import { readSetup } from "./protocol.ts";

const { apiRoot, token, modelUrl, drafts, rich } = readSetup();
const bot = new Bot(token, { client: { apiRoot } });
const live = telegramLive(bot, { nativeStreaming: drafts, richMessages: rich });
bot.on("message:text", (ctx) => void live.reply(ctx, modelAgent(modelUrl)));
await bot.start();

import { telegramLive } from "@underway/channel-telegram";
import { Bot } from "grammy";
import { modelAgent } from "./agent.ts";
import { readSetup, track } from "./protocol.ts";

const { apiRoot, token, modelUrl, drafts } = readSetup();
const bot = new Bot(token, { client: { apiRoot } });
const live = telegramLive(bot, { nativeStreaming: drafts });
bot.on("message:text", (ctx) => void track(live.reply(ctx, modelAgent(modelUrl))));
await bot.start();

import { autoRetry } from "@grammyjs/auto-retry";
import { Bot } from "grammy";
import { complete } from "./model-client.ts";
import { onceASecond } from "./once-a-second.ts";
import { readSetup } from "./protocol.ts";

const { apiRoot, token, modelUrl } = readSetup();
const bot = new Bot(token, { client: { apiRoot } });
bot.api.config.use(autoRetry());
bot.on("message:text", (ctx) => {
  onceASecond(complete(modelUrl, ctx.message.text), {
    maxChars: 4096,
    send: (text) => ctx.reply(text),
    edit: ({ message_id }, text) => ctx.api.editMessageText(ctx.chatId, message_id, text),
  }).catch(console.error);
});
await bot.start();

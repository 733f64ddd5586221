import { createRequire } from "node:module";
import { autoRetry } from "@grammyjs/auto-retry";
import { run } from "@grammyjs/runner";
import { Bot, type Context, type MiddlewareFn } from "grammy";
import { complete } from "./model-client.ts";
import { readSetup } from "./protocol.ts";

type StreamContext = Context & { replyWithStream(text: AsyncIterable<string>): Promise<unknown> };

// The plugin needs Node 22, so it is installed apart from the workspace.
const loadApart = createRequire(new URL("../../node22/package.json", import.meta.url));
const plugin = loadApart("@grammyjs/stream") as { stream(): MiddlewareFn<StreamContext> };

const { apiRoot, token, modelUrl } = readSetup();
const bot = new Bot<StreamContext>(token, { client: { apiRoot } });
bot.api.config.use(autoRetry());
bot.use(plugin.stream());
bot.on("message:text", async (ctx) => {
  const tokens = complete(modelUrl, ctx.message.text);
  await (ctx.chat.type === "private" ? ctx.replyWithStream(tokens) : replyWhole(ctx, tokens));
});
bot.catch(console.error);
run(bot);

/** Groups have no drafts, which are the plugin's only preview. */
async function replyWhole(ctx: Context, tokens: AsyncIterable<string>): Promise<void> {
  let answer = "";
  for await (const text of tokens) answer += text;
  await ctx.reply(answer);
}

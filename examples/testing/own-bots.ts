import { App, LogLevel } from "@slack/bolt";
import { discordLive } from "@underway/channel-discord";
import { slackLive } from "@underway/channel-slack";
import { telegramLive } from "@underway/channel-telegram";
import { startDiscord, startSlack, startTelegram } from "@underway/simulator";
import { recorder, VirtualClock } from "@underway/testkit";
import { Client, Events, Options, Partials } from "discord.js";
import { Bot } from "grammy";
import { onTestFinished } from "vitest";

/** Each starts a bot on its platform's SDK, which gives every message from a person to `handle`. */
const BOTS = {
  async telegram(sim, options, handle) {
    const bot = new Bot(sim.token, { client: { apiRoot: sim.apiRoot } });
    const live = telegramLive(bot, options);
    bot.on(["message:text", "callback_query"], (ctx) => void handle(live, ctx, ctx.msg.text));
    let polling;
    await new Promise((onStart) => void (polling = bot.start({ onStart })));
    return { live, bot, disconnect: () => bot.stop().then(() => polling) };
  },
  async discord(sim, options, handle) {
    const client = new Client({
      intents: ["Guilds", "GuildMessages", "DirectMessages"],
      partials: [Partials.Channel],
      rest: { api: `${sim.apiRoot}/api` },
      // With its cache, discord.js would itself drop a message that comes again.
      makeCache: Options.cacheWithLimits({ MessageManager: 0 }),
    });
    const live = discordLive(client, options);
    client.on(Events.MessageCreate, (it) => it.author.bot || handle(live, it, it.content));
    await client.login(sim.token);
    return {
      live,
      again: (later) => discordLive(client, later),
      disconnect: () => client.destroy(),
    };
  },
  async slack(sim, options, handle) {
    const app = new App({
      token: sim.token,
      appToken: sim.appToken,
      socketMode: true,
      deferInitialization: true,
      logLevel: LogLevel.ERROR,
      clientOptions: { slackApiUrl: `${sim.apiRoot}/api/` },
    });
    const live = slackLive(app, options);
    app.event("message", async (it) => {
      if (!it.event.subtype) await handle(live, it, it.event.text);
    });
    await app.init();
    await app.start();
    // `app.stop()` does not wait for the socket to close.
    const disconnect = () => app.receiver.client.disconnect();
    return { live, again: (later) => slackLive(app, later), disconnect };
  },
};
const SERVERS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };

export const PLATFORMS = Object.keys(BOTS);
export const ANN = { id: "1001", name: "Ann" };
export const BOB = { id: "1002", name: "Bob" };

/** A simulated platform on a virtual clock, on which bots of one's own are started. */
export async function platformWorld(platform) {
  const clock = new VirtualClock();
  const sim = await SERVERS[platform]({ now: clock.now, sleep: clock.sleep });
  clock.held = () => sim.held;
  const { logs, logger } = recorder();
  const running = new Set();
  onTestFinished(async () => {
    for (const { stop } of running) await stop();
    await sim.close();
  });

  async function start(options, handle = (live, request) => live.reply(request)) {
    const started = await BOTS[platform](sim, { scheduler: clock, logger, ...options }, handle);
    started.stop = async () => {
      running.delete(started);
      await clock.until(started.live.close());
      await started.disconnect();
    };
    running.add(started);
    return started;
  }

  /** Lets what was done reach the bot, and then some time pass. */
  async function settle(ms = 3000) {
    await sim.idle();
    await clock.advance(ms);
  }

  const dm = sim.dm(ANN);
  const say = (text, ms) => (dm.say(text, { from: ANN }), settle(ms));
  const press = (label, ms) => (dm.press(label, { from: ANN }), settle(ms));
  return { clock, sim, logs, dm, start, settle, say, press };
}

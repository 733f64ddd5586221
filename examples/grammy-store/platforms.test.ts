import { createMemoryStore, embeddedHost } from "@underway/host";
import { hasRedis, startRedis } from "@underway/simulator";
import { openRedisStore } from "@underway/store-redis";
import { labels, texts } from "@underway/testkit";
import { telegramLive } from "@underway/channel-telegram";
import { Bot, InlineKeyboard } from "grammy";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ANN, BOB, PLATFORMS, platformWorld } from "../testing/own-bots.ts";

/** With the cards, in which Discord and Slack show how a run ended. */
const shown = (chat) => JSON.stringify(chat.botMessages());
const lastingStore = (clock) => ({ ...createMemoryStore(clock), volatile: false });

/** A platform, and an agent that echoes, after what the first word of the request tells it to do. */
async function world(platform) {
  const made = await platformWorld(platform);
  const requests = [];
  const agent = async function* (request, context) {
    requests.push(request);
    const [word] = request.text.split(" ");
    if (word === "slow") await made.clock.sleep(20_000);
    if (word === "flaky" && requests.length === 1) throw new Error("Broken");
    if (word === "ask") {
      await context.checkpoint?.(1);
      if (!(await context.confirm({ callId: "1", toolName: "deploy", risk: "low" }))) return;
    }
    yield { type: "text_delta", text: `Echo ${request.text}.` };
  };
  const hosted = (options, handle, shown) =>
    made.start({ ...shown, host: embeddedHost({ agent, ...options }) }, handle);
  const asked = () => requests.map(({ text }) => text);
  return { ...made, agent, requests, asked, hosted };
}

describe.each(PLATFORMS)("a %s bot of one's own", (platform) => {
  const slash = platform === "telegram" ? "/" : "";

  it("without a host, runs a repeated message once, and tells of a Retry", async () => {
    const { start, agent, say, press, settle, dm, asked } = await world(platform);
    const [replies, results] = [[], []];
    const onResult = ({ outcome }) => results.push(outcome);
    await start({}, (live, request) => replies.push(live.reply(request, agent, { onResult })));
    await say("flaky");
    dm.redeliver();
    await settle();
    expect([replies.length, new Set(replies).size, asked()]).toEqual([2, 1, ["flaky"]]);
    await press("Retry");
    expect(results).toEqual(["failed", "completed"]);
  });

  it("runs one at a time with history, and only what the handler passes on", async () => {
    const { hosted, say, sim, dm, asked, requests } = await world(platform);
    await hosted({}, (live, request, text) => text === "mine" || live.reply(request));
    await say("slow");
    await say("mine");
    await say("next");
    expect(asked()).toEqual(["slow"]);
    await say("mine", 30_000);
    expect(requests[1].history.map(({ text }) => text)).toEqual(["slow", "Echo slow."]);

    await say(`${slash}new`);
    await say("slow again");
    await say(`${slash}stop`);
    expect([asked().length, requests[2].history]).toEqual([3, []]);
    expect([shown(dm).includes("Stopped"), labels(dm).includes("Stop")]).toEqual([true, false]);
    expect(sim.calls.filter(({ method }) => /commands|prompts/i.test(method))).toEqual([]);
  });

  it("can interrupt, leave commands to the agent, and show a scheduled job", async () => {
    const { hosted, say, dm, clock, asked } = await world(platform);
    const { live } = await hosted({ whenBusy: "interrupt", commands: false });
    await say("slow");
    await say(`${slash}help`);
    const result = await clock.until(live.start({ chat: dm.id }, { text: "report" }));
    expect(result).toEqual({ outcome: "completed", text: "Echo report.", delivered: true });
    expect(asked()).toEqual(["slow", `${slash}help`, "report"]);
    expect(shown(dm)).not.toContain("Echo slow");
  });

  it("with a store, keeps an approval, the queue and what was answered over a restart", async () => {
    const { hosted, say, press, settle, dm, clock, asked, logs } = await world(platform);
    const results = [];
    const onResult = ({ text }, request) => results.push([text, request.user.id, request.chat]);
    const options = { store: lastingStore(clock), onResult };
    const first = await hosted(options);
    await say("ask");
    await say("later");
    await first.stop();
    await hosted(options);
    await settle();
    dm.redeliver();
    await settle();
    await press("Approve", 10_000);
    expect(asked()).toEqual(["ask", "ask", "later"]);
    expect(results.toSorted(([a], [b]) => a.localeCompare(b))).toEqual(
      ["Echo ask.", "Echo later."].map((it) => [it, ANN.id, dm.id]),
    );
    expect(labels(dm).filter((it) => it !== "Details")).toEqual([]);
    expect(logs.filter(({ level }) => level === "error")).toEqual([]);
  });

  it("leaves approvals to the approvers, and marks a run where it is told to", async () => {
    const { hosted, say, press, settle, dm, clock } = await world(platform);
    const options = { store: lastingStore(clock), approvers: [Number(BOB.id)], onRestart: "mark" };
    const first = await hosted(options);
    await say("ask");
    await press("Approve");
    expect(labels(dm)).toContain("Approve");
    await first.stop();
    await hosted(options);
    await settle();
    expect(shown(dm)).toContain("Interrupted");
    expect(shown(dm)).not.toContain("Echo");
    expect(labels(dm)).toContain("Retry");
  });
});

describe("a host in a bot", () => {
  it("refuses a wrong option, and two bots under one name", () => {
    const agent = async function* () {};
    expect(() => embeddedHost({})).toThrow("Give the agent");
    expect(() => embeddedHost({ agent, store: Promise.resolve() })).toThrow("must be awaited");
    expect(() => embeddedHost({ agent, approvers: ["@ann"] })).toThrow("Write the id");
    expect(() => embeddedHost({ agent, streamMode: "off" })).toThrow("streamMode");

    const store = createMemoryStore();
    const serve = (name) => {
      const bot = new Bot("1:unused", { client: { apiRoot: "http://127.0.0.1:9" } });
      const live = telegramLive(bot, { host: embeddedHost({ agent, store, name }) });
      onTestFinished(() => live.close());
    };
    serve("one");
    serve("two");
    expect(() => serve("one")).toThrow('its own "name"');
  });

  it("says that reply takes no agent, and takes another text", async () => {
    const { hosted, say, agent, asked, logs } = await world("telegram");
    await hosted({}, (live, ctx, text) =>
      live.reply(ctx, text === "a" ? agent : { text: "other" }),
    );
    await say("a");
    await say("b");
    expect(asked()).toEqual(["other"]);
    expect(JSON.stringify(logs)).toContain("reply takes no agent");
  });

  it.each([true, false])("answers each press of the bot's own button (host: %s)", async (has) => {
    const { hosted, start, agent, press, dm, asked } = await world("telegram");
    const { bot } = await (has ? hosted() : start({}, (live, ctx) => live.reply(ctx, agent)));
    const reply_markup = new InlineKeyboard().text("More", "more");
    await bot.api.sendMessage(dm.id, "Menu", { reply_markup });
    await press("More");
    await press("More");
    expect(asked()).toEqual(["more", "more"]);
  });

  it("tells the sender of a store that fails", async () => {
    const { hosted, say, dm, clock, asked } = await world("telegram");
    const store = lastingStore(clock);
    const write = store.write.bind(store);
    await hosted({ store });
    await say("one");
    store.write = () => Promise.reject(new Error("The disk is full"));
    await say("two");
    store.write = write;
    expect([asked(), texts(dm).length]).toEqual([["one"], 2]);
  });

  it("gives the agent only the asker's part of a thread, where that is asked for", async () => {
    const { hosted, sim, settle, requests } = await world("slack");
    const handle = (live, request, text) => text.includes("Well?") && live.reply(request);
    await hosted({}, handle, { threadHistory: "admitted" });
    const group = sim.group();
    const thread = group.thread(group.say("By Ann", { from: ANN }).id);
    thread.say("By Bob", { from: BOB });
    thread.say("Well?", { from: ANN });
    await settle();
    expect(requests[0].quoted.map(({ text }) => text)).toEqual(["By Ann"]);
  });

  it.skipIf(!hasRedis)("on Redis, has one queue for the messages of two processes", async () => {
    const redis = await startRedis();
    const { sim, dm, agent, requests } = await world("telegram");
    const bots = [];
    onTestFinished(async () => {
      await Promise.all(bots.map(({ live }) => live.close()));
      await Promise.all(bots.map(({ store }) => store.close()));
      await redis.close();
    });
    const idle = new Bot(sim.token, { client: { apiRoot: sim.apiRoot } });
    for (const text of ["one", "two"]) {
      const store = await openRedisStore({ url: redis.url });
      const bot = new Bot(sim.token, { client: { apiRoot: sim.apiRoot } });
      const live = telegramLive(bot, { host: embeddedHost({ agent, store }) });
      bots.push({ live, store, bot });
      bot.on("message:text", (ctx) => live.reply(ctx));
      await bot.init();
      dm.say(text, { from: ANN });
    }
    const updates = await idle.api.getUpdates();
    // As webhooks behind a load balancer, which also repeats the first.
    for (const [n, { bot }] of bots.entries()) {
      for (const update of updates.slice(0, n + 1)) await bot.handleUpdate(update);
    }
    await vi.waitFor(() => expect(requests).toHaveLength(2), { timeout: 40_000 });
    expect(requests[1].history.map(({ text }) => text)).toEqual(["one", "Echo one."]);
  });
});

// grammy takes no more middleware once it polls.
it.for(["discord", "slack"])("a closed host on %s leaves the presses to the next", async (name) => {
  const { hosted, agent, say, press, settle, dm, clock } = await world(name);
  const { live, again } = await hosted({}, (_, request) => later.reply(request));
  await clock.until(live.close());
  const later = again({ scheduler: clock, host: embeddedHost({ agent }) });
  await say("ask");
  await vi.waitFor(() => settle().then(() => expect(labels(dm)).toContain("Approve")), 30_000);
  await press("Approve");
  await clock.until(later.close());
  expect(shown(dm)).toContain("Echo ask.");
});

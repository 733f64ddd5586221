import { labels, scripted, texts, toolCall } from "@underway/testkit";
import { Bot, InlineKeyboard } from "grammy";
import { of } from "rxjs";
import { describe, expect, it } from "vitest";
import { telegramLive } from "./live.ts";
import { ANN, shown, world } from "./testing/world.ts";

describe("telegramLive", () => {
  it("hands the agent the message without the bot's name", async () => {
    const { sim, run } = await world();
    const group = sim.group();
    let seen;
    await run(group, (request) => ((seen = request), of()), {
      text: "what is new?",
      say: { mention: true },
    });
    expect(seen).toMatchObject({
      text: "what is new?",
      user: ANN,
      conversationId: group.id,
      history: [],
    });
  });

  it("shows a job from a ready stream, in a topic", async () => {
    const { sim, live, clock } = await world();
    const topic = sim.group({ forum: true }).thread();
    const job = live.start(
      { chat: Number(topic.id), thread: topic.threadId },
      of({ type: "text_delta", text: "Report." }),
    );
    expect(await clock.until(job)).toMatchObject({ outcome: "completed", delivered: true });
    expect(texts(topic)).toEqual(["Report."]);
  });

  it("denies at once when there is nobody to ask", async () => {
    const { sim, live, clock } = await world();
    const group = sim.group();
    const job = live.start({ chat: group.id }, async function* (_, { confirm }) {
      yield { type: "text_delta", text: String(await confirm({ toolName: "deploy" })) };
    });
    expect((await clock.until(job, 10_000)).text).toBe("false");
    expect([shown(group).includes("no approver"), labels(group)]).toEqual([true, []]);
  });

  it("never rejects", async () => {
    const { live, clock } = await world();
    const result = live.start({ chat: 404 }, () => {
      throw new Error("Broken");
    });
    expect(await clock.until(result)).toMatchObject({ outcome: "failed", delivered: false });
  });

  it("leaves the bot's own buttons and plugins alone", async () => {
    const { bot, dm, run, press } = await world();
    const throughPlugin = [];
    bot.api.config.use(
      (next, method, ...rest) => (throughPlugin.push(method), next(method, ...rest)),
    );
    await run(dm, ["Hello."]);
    await bot.api.sendMessage(dm.id, "Mine", {
      reply_markup: new InlineKeyboard().text("Buy", "buy"),
    });
    expect(await press(dm, "Buy")).toMatchObject({ acknowledged: false });
    expect([labels(dm), throughPlugin.filter((it) => it !== "getUpdates")]).toEqual([
      ["Buy"],
      ["sendMessage"],
    ]);
  });

  it("explains a button of an earlier process, and takes it away", async () => {
    const { bot, dm, press } = await world();
    await bot.api.sendMessage(dm.id, "Old", {
      reply_markup: new InlineKeyboard().text("Stop", "uw:gone:stop"),
    });
    expect(await press(dm, "Stop")).toMatchObject({ note: "This is no longer open." });
    expect([texts(dm), labels(dm)]).toEqual([["Old"], []]);
  });

  it("marks what is unfinished when it is closed", async () => {
    const { dm, ask, live, clock } = await world();
    await ask(dm, scripted(clock, "Half", toolCall("bash", Infinity)));
    await clock.advance(2000);
    await clock.until(live.close());
    expect([texts(dm), clock.pending]).toEqual([["Half\n\n⚠️ Interrupted"], 0]);
  });

  it("refuses a setting that it does not know", () => {
    const bot = new Bot("1:unused", { client: { apiRoot: "http://127.0.0.1:1" } });
    expect(() => telegramLive(bot, { streamode: "off" })).toThrow(/streamode/);
  });
});

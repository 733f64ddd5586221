import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { faultsOf, load, telegram } from "../testing/config-files.ts";
import { MemoryBot } from "../testing/memory-channel.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

const BUSY = expect.stringContaining("busy");
const TOO_FAST = expect.stringMatching(/limit is \d messages a minute/);

it("reads both caps from the config, and refuses one that would let nothing run", async () => {
  const channels = { telegram: { inGroups: { maxMessagesPerMinute: "5" } } };
  const { maxConcurrentRuns, accounts } = await load({ maxConcurrentRuns: "8", channels });
  const rateIn = (isGroup) => accounts[0].settingsFor({ id: "1", isGroup }).maxMessagesPerMinute;
  expect([maxConcurrentRuns, rateIn(true), rateIn(false)]).toEqual([8, 5, 60]);
  expect((await faultsOf({ maxConcurrentRuns: 0, channels })).join()).toContain(
    "maxConcurrentRuns",
  );
  expect((await faultsOf(telegram('"maxMessagesPerMinute": 0'))).join()).toContain("PerMinute");
});

describe("the host's maxConcurrentRuns", () => {
  it("counts the runs of every agent, and starts one that waits when there is room", async () => {
    const accounts = { main: {}, second: { agent: "other" } };
    const { bots, say, wait } = await startWorld(accounts, { hostRuns: 1 });
    await say("ann", "slow");
    await bots.second.write("bob", "hello");
    await wait();
    expect(bots.second.read("bob")).toEqual([BUSY]);
    await wait(SLOW_MS);
    expect(bots.second.read("bob")).toEqual([BUSY, "I am the other agent."]);
  });

  it("is not used up by messages that wait for their own agent", async () => {
    const accounts = { main: {}, second: { agent: "other" } };
    const { bots, say, wait } = await startWorld(accounts, { hostRuns: 2, maxConcurrentRuns: 1 });
    await say("ann", "slow");
    await say("bob", "slow");
    await bots.second.write("bob", "hello");
    await wait();
    expect(bots.second.read("bob")).toEqual(["I am the other agent."]);
  });

  it("loses no slot to a message that is stopped while it waits", async () => {
    const { say, requests } = await startWorld(undefined, { hostRuns: 1, maxConcurrentRuns: 2 });
    await say("ann", "hang");
    for (const text of ["never", "/stop", "later"]) await say("bob", text);
    await say("ann", "/stop");
    expect(requests.map(({ text }) => text)).toEqual(["hang", "later"]);
  });
});

describe("maxMessagesPerMinute", () => {
  it("answers a flood with one notice, spares others, and lifts after the minute", async () => {
    const { bot, say, wait } = await startWorld({ main: { maxMessagesPerMinute: 2 } });
    await say("ann", "1");
    await say("ann", "2");
    for (let n = 0; n < 200; n++) await bot.write("ann", "flood");
    await say("bob", "mine");
    expect(bot.read("ann")).toEqual(["Echo: 1", "Echo: 2", TOO_FAST]);
    expect(bot.read("ann").at(-1)).toContain("next 54s");
    expect(bot.read("bob")).toEqual(["Echo: mine"]);
    await wait(51_000);
    await say("ann", "3");
    expect(bot.read("ann").slice(3)).toEqual(["Echo: 3"]);
  });

  it("leaves no refused message to run after a restart", async () => {
    const store = { ...createMemoryStore(), volatile: false, close: async () => {} };
    const before = await startWorld({ main: { maxMessagesPerMinute: 1 } }, { store });
    for (const text of ["taken", "told", "ignored"]) await before.say("ann", text);
    await before.close();
    const { wait, requests } = await startWorld(undefined, { store });
    await wait();
    expect(requests).toEqual([]);
  });

  it("counts a person across threads", async () => {
    const { bot, say } = await startWorld({ main: { maxMessagesPerMinute: 1 } });
    for (const thread of ["1", "2", "3"]) await say("ann", "hello", { chat: "team", thread });
    expect(bot.messages.map(({ text }) => text)).toEqual(["Echo: hello", TOO_FAST]);
  });

  it.each([
    ["hang", () => "/stop", "⏹️ Stopped"],
    ["ask", () => "red", "Colour: red"],
    ["deploy", (chat) => /\/approve \w+/.exec(chat)[0], "Deployed."],
  ])("never holds back what settles %s", async (request, settle, outcome) => {
    const bot = new MemoryBot({ buttons: false });
    const { say } = await startWorld({ main: { bot, maxMessagesPerMinute: 1 } });
    await say("ann", request);
    await say("ann", settle(bot.read("ann").join("\n")));
    expect(bot.read("ann").join()).toContain(outcome);
    await say("ann", "more");
    expect(bot.read("ann").at(-1)).toEqual(TOO_FAST);
  });
});

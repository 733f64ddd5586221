import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";
import { MAX_QUEUED_MESSAGES } from "./conversation.ts";
import { extendHistory } from "./memory.ts";

const team = { chat: "team" };

describe("messages during a run", () => {
  it("queues them in order, and visibly refuses the one too many", async () => {
    const { bot, say, wait } = await startWorld();
    await say("ann", "slow");
    for (let n = 0; n <= MAX_QUEUED_MESSAGES; n++) await bot.write("ann", `n${n}`);
    await say("bob", "elsewhere");
    expect(bot.read("bob")).toEqual(["Echo: elsewhere"]);
    await wait(3 * SLOW_MS);
    const starting = (start) => bot.read("ann").filter((text) => text.startsWith(start));
    const tenOf = (text) => Array.from({ length: MAX_QUEUED_MESSAGES }, (_, n) => text(n));
    expect(starting("📥")).toEqual(tenOf((n) => `📥 Queued: number ${n + 1} in line.`));
    expect(starting("⚠️ Not accepted")).toHaveLength(1);
    expect(starting("Echo")).toEqual(tenOf((n) => `Echo: n${n}`));
  });

  it("goes on to the queue when the Stop button ends a run", async () => {
    const { bot, say, press, wait } = await startWorld();
    await say("ann", "slow A");
    await say("ann", "slow B");
    await press("ann", "Stop");
    await wait(SLOW_MS);
    expect(bot.read("ann")).toEqual([
      expect.stringMatching(/Began slow A\.\s+⏹️ Stopped/),
      "📥 Queued: number 1 in line.",
      "▶️ Waiting messages that run next: 1.",
      "Began slow B. Finished.",
    ]);
  });

  it("lets the asker interrupt, and nobody else", async () => {
    const { bot, say, requests } = await startWorld({ main: { whenBusy: "interrupt" } });
    await say("ann", "slow", team);
    await say("bob", "mine", team);
    expect(requests).toHaveLength(1);
    await say("ann", "instead", team);
    expect(bot.read("team")[0]).toContain("⏹️ Stopped");
    expect(bot.read("team")).toContain("↪️ Switching to your new message.");
    expect(bot.read("team").filter((text) => text.startsWith("Echo"))).toEqual([
      "Echo: instead",
      "Echo: mine",
    ]);
  });

  it("lets the asker steer an agent that listens, and queues everything else", async () => {
    const { bot, say, wait } = await startWorld({ main: { whenBusy: "steer" } });
    await say("ann", "steerable", team);
    await say("bob", "left", team);
    await say("ann", "right", team);
    await say("ann", "slow");
    await say("ann", "unheard");
    await wait(SLOW_MS);
    expect(bot.read("team").slice(-2)).toEqual(["Heard: right", "Echo: left"]);
    expect(bot.read("ann").at(-1)).toBe("Echo: unheard");
  });

  it("takes the asker's reply as the answer to a question", async () => {
    const { bot, say } = await startWorld({ main: { whenBusy: "interrupt" } });
    await say("ann", "ask", team);
    await say("bob", "red", team);
    await say("ann", "blue", team);
    expect(bot.read("team").slice(-2)).toEqual(["Colour: blue", "Echo: red"]);
  });

  it("holds an agent to maxConcurrentRuns across accounts", async () => {
    const { bots, say, wait } = await startWorld({ a: {}, b: {} }, { maxConcurrentRuns: 1 });
    await say("ann", "slow");
    await bots.b.write("bob", "hi");
    await wait();
    expect(bots.b.read("bob")).toEqual([expect.stringContaining("busy")]);
    await wait(SLOW_MS);
    expect(bots.b.read("bob").at(-1)).toBe("Echo: hi");
  });

  it("runs a message once, however often it is delivered", async () => {
    const { bot, wait } = await startWorld();
    await Promise.all([1, 2].map(() => bot.write("ann", "hi", { id: "7" })));
    await bot.write("bob", "hi", { id: "7" });
    await wait();
    expect([bot.read("ann"), bot.read("bob")]).toEqual([["Echo: hi"], ["Echo: hi"]]);
  });
});

describe("memory", () => {
  it("keeps history and state apart for each thread", async () => {
    const { bot, say, requests } = await startWorld();
    for (const thread of ["7", "9", "7"]) await say("ann", "count", { ...team, thread });
    expect(bot.read("team", "7")).toEqual(["Count 1", "Count 2"]);
    expect(bot.read("team", "9")).toEqual(["Count 1"]);
    expect(requests[2].history).toEqual([
      { role: "user", text: "count", user: { id: "ann" } },
      { role: "assistant", text: "Count 1" },
    ]);
  });

  it("retries a failed run without the failure in its history", async () => {
    const { bot, say, press, requests } = await startWorld();
    await say("ann", "flaky");
    await press("ann", "Retry");
    expect(bot.read("ann").at(-1)).toBe("Worked.");
    expect(requests[1]).toMatchObject({ text: "flaky", history: [] });
  });

  it("keeps the earlier state when the new one is not JSON", async () => {
    const { bot, say } = await startWorld();
    for (const text of ["count", "tangle", "count"]) await say("ann", text);
    expect(bot.read("ann")).toEqual(["Count 1", "Tangled.", "Count 2"]);
  });

  it("says so when the conversation cannot be loaded, and recovers", async () => {
    const store = createMemoryStore();
    const failures = [new Error("The disk is gone")];
    const read = (account, place) =>
      place.table === "conversations" && failures.length > 0
        ? Promise.reject(failures.pop())
        : store.read(account, place);
    const { bot, say } = await startWorld(undefined, { store: { ...store, read } });
    await say("ann", "one");
    await say("ann", "two");
    expect(bot.read("ann")).toEqual([expect.stringContaining("was not run"), "Echo: two"]);
  });

  it.each([
    [10, 100],
    [30_000, 12],
    [1_000_000, 6],
  ])("bounds a history of %i-character answers to its newest %i turns", (size, turns) => {
    let history = [];
    for (let n = 0; n < 80; n++) {
      history = extendHistory(history, `q${n}`, { outcome: "completed", text: "a".repeat(size) });
    }
    expect(history).toHaveLength(turns);
    expect(history[0].role).toBe("user");
    expect(history.at(-2).text).toBe("q79");
  });
});

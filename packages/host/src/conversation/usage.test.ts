import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { startWorld } from "../testing/world.ts";

const agent = () =>
  async function* ({ text }) {
    if (text.includes("tokens")) yield { type: "usage", inputTokens: 100, outputTokens: 10 };
    if (text.includes("cost")) yield { type: "usage", costUsd: 0.75 };
    yield { type: "text_delta", text: "Done." };
    if (text.includes("hang")) await new Promise(() => {});
  };

async function start(store = createMemoryStore(), { bot } = {}) {
  const world = await startWorld({ main: { bot } }, { agent, store });
  async function usageAfter(...texts) {
    for (const text of [...texts, "/status"]) await world.say("ann", text);
    return /This conversation.*/.exec(world.bot.read("ann").at(-1))?.[0];
  }
  return { ...world, usageAfter };
}

describe("the usage in /status", () => {
  it("adds up over a restart, until /new", async () => {
    const store = createMemoryStore();
    const first = await start(store);
    expect(await first.usageAfter()).toBeUndefined();
    await first.usageAfter("tokens cost");
    await first.close();
    const { usageAfter } = await start(store, first);
    expect(await usageAfter("tokens cost")).toBe(
      "This conversation: 200 tokens in, 20 out · $1.50",
    );
    expect(await usageAfter("/new")).toBeUndefined();
    expect(await usageAfter("tokens")).toBe("This conversation: 100 tokens in, 10 out");
  });

  it("leaves out a figure that one run did not report", async () => {
    const { usageAfter } = await start();
    expect(await usageAfter("tokens cost", "cost", "tokens cost")).toBe("This conversation: $2.25");
  });

  it("is a lower bound during a run, and after one that was stopped", async () => {
    const { usageAfter } = await start();
    const atLeast = "This conversation, at least: 200 tokens in, 20 out";
    expect(await usageAfter("tokens", "tokens hang")).toBe(atLeast);
    expect(await usageAfter("/stop")).toBe(atLeast);
  });

  it("is a lower bound after a crash", async () => {
    const store = { ...createMemoryStore(), volatile: false };
    let isDead = false;
    const write = async (...args) => isDead || store.write(...args);
    const first = await start({ ...store, write });
    await first.usageAfter("cost", "cost hang");
    isDead = true;
    const { usageAfter } = await start(store, first);
    expect(await usageAfter()).toBe("This conversation, at least: $0.7500");
  });

  it("is left out for a memory whose earlier runs were not counted", async () => {
    const store = createMemoryStore();
    const uncounted = (change) =>
      change.table === "conversations"
        ? { ...change, value: { ...change.value, usage: undefined } }
        : change;
    const write = (account, changes) => store.write(account, changes.map(uncounted));
    const first = await start({ ...store, write });
    await first.usageAfter("tokens");
    await first.close();
    const { usageAfter } = await start(store, first);
    expect(await usageAfter("tokens")).toBeUndefined();
    expect(await usageAfter("/new", "tokens")).toContain("100 tokens");
  });
});

import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

const team = { chat: "team" };
const SECRET = "an-unusually-long-passphrase-that-a-card-would-cut-in-two";
const last = (bot, chat) => bot.read(chat).at(-1);

describe("/history", () => {
  it("is a timeline across runs, per conversation, until /new", async () => {
    const { bot, say } = await startWorld();
    await say("ann", "calls 1 tea");
    await say("ann", "calls 2 milk");
    await say("ann", "/history");
    expect(
      last(bot, "ann")
        .split("\n")
        .map((line) => line.trim()),
    ).toEqual([
      "🕘 Tool calls, oldest first: 3",
      "6s ago · ✅ step1 [🟢 low] query: tea (0s)",
      "3s ago · ✅ step1 [🟢 low] query: milk (0s)",
      "3s ago · ❌ step2 [🟢 low] query: milk (0s)",
      "No milk",
    ]);
    await say("bob", "/history");
    await say("ann", "/new");
    await say("ann", "/history");
    for (const chat of ["ann", "bob"]) expect(last(bot, chat)).toBe("No tool calls yet.");
  });

  it("keeps the last 100 as small JSON, and shows them all", async () => {
    const store = createMemoryStore();
    const saved = [];
    const write = (account, changes) => {
      saved.push(...changes.filter((it) => it.table === "conversations").map((it) => it.value));
      return store.write(account, changes);
    };
    const { bot, say, wait } = await startWorld(undefined, { store: { ...store, write } });
    await say("ann", "calls 70 old");
    await say("ann", `calls 70 ${"long ".repeat(400)}`);
    await say("ann", "/history");
    await wait(60_000);
    const cards = bot
      .read("ann")
      .join("\n")
      .match(/ago · .*/g);
    expect(cards).toHaveLength(100);
    expect(cards[0]).toContain("step41 [🟢 low] query: old");
    expect(cards[99]).toContain("step70 [🟢 low] query: long");
    const { executions } = saved.at(-1);
    expect(JSON.parse(JSON.stringify(executions))).toStrictEqual(executions);
    expect(JSON.stringify(executions).length).toBeLessThan(40_000);
  });

  it("is for the latest asker and the approvers in a group, during a run too", async () => {
    const { bot, say } = await startWorld({ main: { approvers: ["boss"] } });
    const seenBy = async (user) => (await say(user, "/history", team), last(bot, "team"));
    await say("ann", "calls 1 tea", team);
    expect(await seenBy("bob")).toMatch(/^Only the latest/);
    expect(await seenBy("ann")).toContain("query: tea");
    expect(await seenBy("boss")).toContain("query: tea");
    await say("bob", "search milk", team);
    expect(await seenBy("ann")).toMatch(/^Only the latest/);
    expect(await seenBy("bob")).toMatch(/: 2\n.*query: tea.*\n.*✅ glob \(0s\)$/);
  });
});

describe("/status", () => {
  const SETTINGS = "Mode: partial · Level: normal";

  it("says when nothing is running", async () => {
    const { bot, say } = await startWorld();
    await say("ann", "/status");
    expect(bot.read("ann")).toEqual([`Nothing is running.\n${SETTINGS}`]);
  });

  it.each([
    ["ann", " query: tea"],
    ["boss", " query: tea"],
    ["bob", ""],
  ])("shows %s the run and the queue, with the arguments %j", async (user, args) => {
    const { bot, say } = await startWorld({ main: { approvers: ["boss"] } });
    await say("ann", "search tea", team);
    await say("bob", "next", team);
    await say(user, "/status", team);
    expect(last(bot, "team")).toBe(
      `⏱️ Running for 6s\n▶️ grep${args} (6s)\n📥 Waiting messages: 1\n${SETTINGS}`,
    );
  });

  it.each([
    ["deploy", "⏸️ deploy [🟢 low] (3s)\n⏸️ Waiting for approval"],
    ["ask", "⏸️ Waiting for your answer"],
    ["slow", "⏳ Working…"],
  ])("says what %j waits for", async (text, lines) => {
    const { bot, say } = await startWorld();
    await say("ann", text);
    await say("ann", "/status");
    expect(last(bot, "ann")).toBe(`⏱️ Running for 3s\n${lines}\n${SETTINGS}`);
  });

  it("says when the agent is busy elsewhere", async () => {
    const { bot, say } = await startWorld(undefined, { maxConcurrentRuns: 1 });
    await say("ann", "slow");
    await say("bob", "hi");
    await say("bob", "/status");
    expect(last(bot, "bob")).toMatch(/^⏳ Waiting for the agent.*\n📥 Waiting messages: 1\n/);
  });
});

it("shows no part of a secret in either report", async () => {
  const { bot, say, wait } = await startWorld(undefined, { secrets: { key: SECRET } });
  await say("ann", `search ${SECRET}`);
  await say("ann", "/status");
  expect(last(bot, "ann")).toContain("grep query: ");
  await wait(SLOW_MS);
  await say("ann", "/history");
  expect(last(bot, "ann")).toContain("grep query: ");
  expect(bot.read("ann").join()).not.toContain(SECRET.slice(0, 12));
});

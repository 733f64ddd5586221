import { numberedWords, texts, tokens, toolCall } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { callsTo, world } from "./testing/world.ts";

const words = (chat) => texts(chat).join(" ").split(/\s+/);
const advice = (logs) => logs.map((it) => it.message).join("\n");

describe("a lost response", () => {
  it("leaves one status, one answer and one file, none in doubt", async () => {
    const { sim, dm, run } = await world();
    const seen = new Set();
    const isFirstTry = ({ params }) => !seen.has(params.nonce) && Boolean(seen.add(params.nonce));
    sim.inject(
      { method: "createMessage", when: isFirstTry, times: Infinity },
      { type: "reset-after" },
    );
    const file = { type: "file", name: "a.txt", mediaType: "text/plain", data: btoa("Hello") };
    const { result } = await run(dm, [
      toolCall("grep", 3000),
      tokens("One two three.", 4, 200),
      file,
    ]);

    expect(result).toMatchObject({ delivered: true, unconfirmedSends: 0 });
    expect(dm.botMessages()).toMatchObject([
      { text: "One two three." },
      { files: [{ name: "a.txt" }] },
    ]);
    expect(callsTo(sim, "createMessage")).toHaveLength(6);
  });
});

describe("the budget", () => {
  it("slows to a limit that only the headers tell of", async () => {
    const slow = { calls: 2, perMs: 12_000 };
    const { sim, dm, run } = await world({}, { limits: { send: slow, edit: slow } });
    const answer = numberedWords(2000);
    await run(dm, tokens(answer, 100, 300));
    expect([words(dm).join(" "), sim.refused()]).toEqual([answer, []]);
  });

  it("speeds up where the headers allow more", async () => {
    const { dm, run, clock } = await world({}, { limits: { send: { calls: 20, perMs: 5000 } } });
    const began = clock.now();
    await run(dm, [numberedWords(3000)]);
    expect(texts(dm).length).toBeGreaterThan(5);
    expect(clock.now() - began).toBeLessThan(5000);
  });

  it.each([false, true])("takes five runs in one channel, with threads %s", async (threads) => {
    const { sim, ask } = await world({ threads });
    const group = sim.group();
    const runs = [];
    for (const prefix of "abcde") {
      const answer = numberedWords(600, prefix);
      const asked = await ask(group, [toolCall("grep", 2000), tokens(answer, 100, 300)]);
      runs.push({ prefix, answer, ...asked });
    }
    for (const { done } of runs) await done();
    for (const { prefix, answer, thread } of runs) {
      const own = words(threads ? thread() : group).filter((it) => it.startsWith(prefix));
      expect(own.join(" ")).toBe(answer);
    }
    expect(sim.refused()).toEqual([]);
  });
});

describe("a refusal", () => {
  it.each([
    ["SendMessages", /Send Messages/],
    ["ViewChannel", /View Channel/],
  ])("for want of %s names it", async (permission, named) => {
    const { sim, ask, logs } = await world({ threads: false });
    const group = sim.group();
    const { done } = await ask(group, [1000, "Hello."]);
    group.setPermissions({ [permission]: false });
    expect(await done()).toMatchObject({ delivered: false, undelivered: "Hello." });
    expect(advice(logs)).toMatch(named);
  });

  it("to quote the question costs only the quote", async () => {
    const { sim, ask } = await world({ threads: false });
    const group = sim.group();
    const { done } = await ask(group, [1000, "Hello."]);
    group.setPermissions({ ReadMessageHistory: false });
    await done();
    expect([texts(group), sim.refused().length]).toEqual([["Hello."], 1]);
  });

  it("does not follow from deleting the question", async () => {
    const { sim, ask } = await world({ threads: false });
    const group = sim.group();
    const { question, done } = await ask(group, [1000, "Hello."]);
    group.deleteMessage(question.id);
    await done();
    expect([texts(group), sim.refused()]).toEqual([["Hello."], []]);
  });

  it("of the token, if it passes, is not held against later runs", async () => {
    const { sim, dm, run, logs } = await world();
    sim.inject(
      { method: "createMessage" },
      { type: "refuse", code: 401, description: "401: Unauthorized" },
    );
    await run(dm, ["First."]);
    await run(dm, ["Second."]);
    expect(texts(dm).at(-1)).toBe("Second.");
    expect(advice(logs)).toContain("refused the bot token");
  });
});

import { AccountError } from "@underway/delivery";
import { describe, expect, it } from "vitest";
import { MemoryBot } from "./testing/memory-channel.ts";
import { SLOW_MS, startWorld } from "./testing/world.ts";

const team = { chat: "team" };

function failing(...connectErrors) {
  return { bot: Object.assign(new MemoryBot(), { connectErrors }) };
}

describe("several accounts", () => {
  it("answers, fails and says goodbye as the account that was asked", async () => {
    const { bots, wait, close } = await startWorld({ sales: {}, ops: { streamMode: "off" } });
    for (const text of ["flaky", "hi", "tool"]) {
      await bots.ops.write("ann", text, team);
      await wait();
    }
    expect(bots.ops.read("team")).toEqual([expect.stringContaining("❌"), "Echo: hi"]);
    await close();
    expect(bots.ops.read("team").at(-1)).toContain("⚠️ Interrupted");
    expect(bots.sales.messages).toEqual([]);
  });

  it("gives a message for two bots to both, each with its own mode, agent and memory", async () => {
    const accounts = { a: {}, b: { streamMode: "off" }, c: { agent: "other" } };
    const { bots, wait, requests } = await startWorld(accounts);
    for (const bot of Object.values(bots)) await bot.write("ann", "tool", { ...team, id: "1" });
    await wait();
    expect(bots.a.read("team")).toEqual(["🔍 Searching…"]);
    expect(bots.b.read("team")).toEqual([]);
    expect(bots.c.read("team")).toEqual(["I am the other agent."]);
    await wait(SLOW_MS);
    expect([bots.a.read("team"), bots.b.read("team")]).toEqual([["Found."], ["Found."]]);
    expect(requests.map((request) => request.conversationId)).toEqual([
      "memory/a/team",
      "memory/b/team",
    ]);
  });

  it("leaves a refused or disabled account off, and runs the rest", async () => {
    const { bots, say, wait, log } = await startWorld({
      good: {},
      bad: failing(new AccountError("The token was refused.")),
      off: { enabled: false },
    });
    await wait(600_000);
    await say("ann", "hi");
    expect(bots.good.read("ann")).toEqual(["Echo: hi"]);
    expect([bots.bad.attempts, bots.off.attempts]).toEqual([1, 0]);
    expect(log.filter((line) => line.level === "error").map((line) => line.message)).toEqual([
      "memory/bad cannot run: The token was refused.",
    ]);
  });

  it("ends by itself when the last account is refused, with its chats told", async () => {
    const { host, bot, say, wait } = await startWorld();
    await say("ann", "slow");
    bot.intake.fail(new AccountError("Another program polls with this token."));
    await Promise.all([host.ended, wait()]);
    expect(bot.read("ann")).toEqual([expect.stringContaining("⚠️ Interrupted")]);
  });

  it("connects again after other errors, soon at first and more slowly each time", async () => {
    const down = new Error("ECONNREFUSED");
    const { bot, say, wait } = await startWorld({ main: failing(down, down, down) });
    await wait(1650);
    expect(bot.attempts).toBe(3);
    await wait(200);
    await say("ann", "hi");
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
  });
});

describe("shutdown", () => {
  it("marks the run, accounts for the queue, and leaves nothing behind", async () => {
    const down = failing(...Array(50).fill(new Error("down")));
    const { bot, say, close, clock, requests } = await startWorld({ main: {}, down });
    await say("ann", "slow");
    await say("ann", "never");
    await Promise.all([close(), close()]);
    expect(bot.read("ann")).toEqual([
      expect.stringMatching(/Began slow\.\s+⚠️ Interrupted/),
      expect.stringContaining("Queued"),
      expect.stringContaining("Messages not run: 1"),
    ]);
    expect(bot.messages.flatMap((message) => message.buttons)).toMatchObject([{ label: "Retry" }]);
    expect([requests.length, bot.closed, bot.intake, clock.pending]).toEqual([1, 1, undefined, 0]);
  });
});

describe("the log", () => {
  it("holds no secret, and no message text above debug", async () => {
    const token = "12345:abcdefghijklmnop";
    const { say, log } = await startWorld(
      { main: {}, down: failing(new Error(`GET /bot${token}/getMe failed`)) },
      { secrets: { token } },
    );
    await say("ann", "my private words");
    const shown = JSON.stringify(log.filter((line) => line.level !== "debug"));
    expect(shown).toMatch(/getMe failed.*Run ended/);
    expect(shown).not.toContain("private words");
    expect(shown).not.toContain("abcdefghijklmnop");
  });
});

it("reads the secrets as often for ten accounts as for one, since a masker is large", async () => {
  async function readsFor(count) {
    let reads = 0;
    const secrets = {
      get token() {
        reads += 1;
        return "a-secret-of-every-account";
      },
    };
    const accounts = Array.from({ length: count }, (_, n) => [`account${n}`, {}]);
    const { bots, wait } = await startWorld(Object.fromEntries(accounts), { secrets });
    for (const bot of Object.values(bots)) await bot.write("ann", "a-secret-of-every-account");
    await wait();
    for (const bot of Object.values(bots)) expect(bot.read("ann")).toEqual(["Echo: [token]"]);
    return reads;
  }
  expect(await readsFor(10)).toBe(await readsFor(1));
});

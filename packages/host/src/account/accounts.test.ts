import { describe, expect, it } from "vitest";
import { cluster } from "../testing/cluster.ts";
import { MemoryBot } from "../testing/memory-channel.ts";
import { deployment } from "../testing/restarts.ts";
import { account, SLOW_MS, startWorld } from "../testing/world.ts";

const INTERRUPTED = expect.stringMatching(/Began slow\.\s+⚠️ Interrupted/);
const warning = (words) =>
  expect.objectContaining({ level: "warn", message: expect.stringContaining(words) });

describe("one account", () => {
  it("stops and starts again while another's run goes on", async () => {
    const { host, bots, clock, wait } = await startWorld({ one: {}, two: {} });
    await Promise.all([bots.one.write("ann", "slow"), bots.two.write("ann", "slow"), wait()]);
    await clock.until(host.stopAccount("memory/one"));
    expect([bots.one.read("ann"), bots.one.intake]).toEqual([[INTERRUPTED], undefined]);

    await clock.until(host.startAccount(account("one", { bot: bots.one, agent: "other" })));
    await Promise.all([bots.one.write("ann", "hi"), wait(SLOW_MS)]);
    expect(bots.one.read("ann").at(-1)).toBe("I am the other agent.");
    expect([bots.two.read("ann"), bots.two.attempts]).toEqual([["Began slow. Finished."], 1]);
  });

  it("can be the last to stop without ending the host, and cannot be started twice", async () => {
    const { host, bot, clock, say } = await startWorld();
    expect(() => host.startAccount(account("main", { bot }))).toThrow("served already");
    await clock.until(host.stopAccount("memory/main"));
    await clock.until(host.startAccount(account("main", { bot })));
    await say("ann", "hi");
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
  });

  it("goes to another node when it is stopped under a lease", async () => {
    const { start, wait, loads } = cluster();
    const first = await start();
    await wait(5000);
    await start();
    await Promise.all([first.host.stopAccount("memory/main"), wait(6000)]);
    expect(loads()).toEqual([0, 1]);
  });
});

describe("another bot's token in the same account", () => {
  it("has each message answered once, though the ids are the old bot's", async () => {
    const { bot, start } = deployment();
    for (const botId of [undefined, "old", "new", "new", "newer", "old"]) {
      bot.botId = botId;
      const world = await start();
      await world.say("ann", `to ${botId ?? "old"}`, { id: "1" });
      await world.close();
    }
    expect(bot.read("ann")).toEqual(["Echo: to old", "Echo: to new", "Echo: to newer"]);
  });

  it("leaves the old bot's messages alone, names them, and finishes them when it is back", async () => {
    const { bot, start } = deployment();
    bot.botId = "old";
    const first = await start();
    await first.say("ann", "slow");
    await first.kill();
    const before = bot.read("ann");
    bot.botId = "new";
    const second = await start();
    expect(bot.read("ann")).toEqual(before);
    expect(second.log).toContainEqual(warning("left a message unfinished"));
    await second.close();
    bot.botId = "old";
    await start();
    expect(bot.read("ann")).toEqual([INTERRUPTED]);
  });
});

describe("an account that is renamed after a kill", () => {
  async function killed(botId) {
    const deployed = deployment();
    deployed.bot.botId = botId;
    const first = await deployed.start();
    for (const text of ["slow", "next"]) await first.say("ann", text, { id: text });
    await first.kill();
    return deployed;
  }

  it("finishes its chats, and runs what was waiting once", async () => {
    const { bot, start, jobs } = await killed("same");
    const { say, log } = await start({ name: "renamed" });
    await say("ann", "next", { id: "next" });
    expect(bot.read("ann")).toEqual([INTERRUPTED, expect.stringContaining("Queued"), "Echo: next"]);
    expect([await jobs(), log.filter(({ level }) => level === "warn")]).toEqual([[], []]);
  });

  it.each([undefined, "other"])("is named in the log if its bot is %s", async (botId) => {
    const { bot, start, jobs } = await killed(botId && "old");
    bot.botId = botId;
    const { log } = await start({ name: "renamed" });
    expect(log).toContainEqual(warning("memory/main has unfinished messages"));
    expect(await jobs()).toHaveLength(2);
  });
});

it.each([1, 2, 3])(
  "finishes a chat after the store is flushed mid-run, with %i nodes",
  async (count) => {
    const { bot, start, wait, say, flush } = cluster();
    const nodes = [await start()];
    await wait(5000);
    while (nodes.length < count) nodes.push(await start());
    await wait(5000);
    await say("slow");
    await say("next");
    flush();
    await wait(20_000);
    expect(bot.read("ann")).toEqual([INTERRUPTED, expect.stringContaining("Queued"), "Echo: next"]);
    expect(nodes[0].log.map(({ message }) => message)).toContainEqual(
      expect.stringContaining("The store has lost the records"),
    );
  },
);

it("ends a host that has no account", async () => {
  const { host } = await startWorld({ main: { bot: new MemoryBot(), enabled: false } });
  await expect(host.ended).resolves.toBeUndefined();
});

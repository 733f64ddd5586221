import { AccountError } from "@underway/delivery";
import { firstValueFrom, timer } from "rxjs";
import { describe, expect, it } from "vitest";
import { cluster } from "../testing/cluster.ts";
import { SLOW_MS } from "../testing/world.ts";
import { LEASE_MS } from "./lease-hold.ts";

const SIX = ["a", "b", "c", "d", "e", "f"];
const CUT_OFF = expect.stringMatching(/^Began slow\.\s+⚠️ Interrupted/);
const TAKE_OVER_MS = 10_000;

/** A node that holds the only account, and one that stands by. */
async function pair(options) {
  const world = cluster();
  const first = await world.start(options);
  await world.wait(5000);
  const second = await world.start(options);
  await world.wait(5000);
  expect(world.loads()).toEqual([1, 0]);
  return { ...world, first, second };
}

const loud = ({ log }) => log.filter(({ level }) => level === "error" || level === "warn");

describe("spreading", () => {
  it("gives nodes that start together an even share at once", async () => {
    const { start, wait, loads, connections, say, bots } = cluster(SIX);
    for (const _ of [1, 2, 3]) await start().then(() => wait(700));
    await wait(60_000);
    expect(loads()).toEqual([2, 2, 2]);
    expect(connections()).toBe(6);
    for (const name of SIX) await say("hi", name);
    expect(SIX.map((name) => bots[name].read("ann"))).toEqual(SIX.map(() => ["Echo: hi"]));
  });

  it("moves no more than it must to each node that joins, and then nothing", async () => {
    const { start, wait, loads, connections } = cluster([...SIX, "g"]);
    for (const _ of [1, 2, 3]) await start().then(() => wait(20_000));
    await wait(600_000);
    expect(loads().toSorted((a, b) => a - b)).toEqual([2, 2, 3]);
    expect(connections()).toBe(7 + 3 + 2);
  });

  it("gives a node only what it can serve", async () => {
    const { start, wait, loads } = cluster(SIX);
    await start();
    await wait(5000);
    const narrow = await start({ only: ["f"] });
    await wait(20_000);
    expect(loads()).toEqual([5, 1]);
    expect([...narrow.listening.keys()]).toEqual(["f"]);
  });

  it("gives nothing to a node that dies as it starts", async () => {
    const { start, wait, loads, connections } = cluster(SIX);
    await start();
    await wait(5000);
    (await start()).isCutOff = true;
    await wait(30_000);
    expect([loads(), connections()]).toEqual([[6, 0], 6]);
  });

  it("moves an idle account, and leaves a run alone", async () => {
    const { start, wait, say, bots } = cluster(["a", "b"]);
    await start();
    await wait(5000);
    await say("slow", "a");
    const second = await start();
    await wait(SLOW_MS);
    expect([...second.listening.keys()]).toEqual(["b"]);
    expect(bots.a.read("ann")).toEqual(["Began slow. Finished."]);
  });

  it("moves a busy account in the end, if none is ever idle", async () => {
    const { start, wait, say, loads } = cluster(["a", "b"]);
    await start();
    await wait(5000);
    for (const name of ["a", "b"]) await say("hang", name);
    await start();
    await wait(200_000);
    expect(loads()).toEqual([2, 0]);
    await wait(120_000);
    expect(loads()).toEqual([1, 1]);
  });

  it("keeps a refused account where it is, and asks again once soon and then after minutes", async () => {
    const { start, wait, say, bot, loads } = cluster();
    const refusal = new AccountError("The token was refused");
    bot.connectErrors.push(refusal, refusal);
    const nodes = [await start(), await start()];
    let ended = 0;
    for (const { host } of nodes) void host.ended.then(() => (ended += 1));
    await wait(290_000);
    expect([bot.attempts, loads(), ended]).toEqual([2, [0, 0], 0]);
    await wait(20_000);
    await say("hi");
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
    expect(nodes.find((node) => node.requests.length > 0).log).toContainEqual(
      expect.objectContaining({ message: "memory/main cannot run: The token was refused" }),
    );
  });

  it("serves a local channel on every node", async () => {
    const { start, loads } = cluster();
    for (const _ of [1, 2]) await start({ channel: { local: true } });
    expect(loads()).toEqual([1, 1]);
  });
});

describe("a node that goes away", () => {
  it("hands over at shutdown without waiting for its lease to lapse", async () => {
    const { first, second, say, wait, bot, loads } = await pair();
    await say("slow");
    await say("next");
    void first.host.close();
    await wait(1500);
    expect(loads()).toEqual([0, 1]);
    expect(bot.read("ann")).toEqual([CUT_OFF, expect.stringContaining("Queued"), "Echo: next"]);
    expect([loud(first), loud(second)]).toEqual([[], []]);
  });

  it("keeps its lease through a grace period that is longer than the lease", async () => {
    const { first, say, wait, bot, loads } = await pair({ shutdownGraceMs: 60_000 });
    await say("slow");
    void first.host.close();
    await wait(SLOW_MS - 4000);
    expect(loads()).toEqual([1, 0]);
    await wait();
    expect([loads(), bot.read("ann")]).toEqual([[0, 1], ["Began slow. Finished."]]);
  });

  it("has stopped before its successor starts, when it is cut off from the store", async () => {
    const { first, second, say, wait, bot, loads } = await pair();
    await say("slow");
    await say("next");
    first.isCutOff = true;
    const { writes } = first;
    const seen = new Set();
    for (let ms = 0; ms < TAKE_OVER_MS; ms += 100)
      await wait(100).then(() => seen.add(loads().join()));
    expect([...seen]).toEqual(["1,0", "0,0", "0,1"]);

    first.isCutOff = false;
    await wait(SLOW_MS);
    expect(bot.read("ann")).toEqual([CUT_OFF, expect.stringContaining("Queued"), "Echo: next"]);
    expect([first.writes, first.requests.length, second.requests.length]).toEqual([writes, 1, 1]);
  });

  it.each([0, 300, 600, 900])("is replaced as its lease lapses, %i ms out of step", async (ms) => {
    const { start, wait, loads } = cluster();
    const first = await start();
    await wait(5000 + ms);
    await start();
    await wait(5000);
    first.isCutOff = true;
    await wait(LEASE_MS + 200 - ms);
    expect(loads()).toEqual([0, 1]);
  });

  it("takes no message after a pause, though it hears one before any timer", async () => {
    const { first, say, wait, bot, loads } = await pair();
    await say("slow");
    const { intake } = bot;
    first.pause();
    await wait(SLOW_MS);
    const { writes } = first;

    const successor = bot.intake;
    bot.intake = intake;
    await expect(bot.write("ann", "hi")).rejects.toThrow("could not be renewed in time");
    bot.intake = successor;
    first.resume();
    await say("again");
    expect(bot.read("ann")).toEqual([CUT_OFF, "Echo: again"]);
    expect([first.writes, loads()]).toEqual([writes, [0, 1]]);
    expect(loud(first).map(({ message }) => message)).toEqual([
      "memory/main is no longer served here: its lease could not be renewed in time",
    ]);
  });

  it("runs no further tool after a pause, though its agent wakes before any timer", async () => {
    const done = [];
    let wake;
    const agent = () =>
      async function* () {
        await new Promise((resolve) => (wake = resolve));
        yield { type: "tool_execution_start", callId: "1", toolName: "bash" };
        done.push("bash");
      };
    const { first, say, wait, bot } = await pair({ agent });
    await say("go");
    first.pause();
    await wait(SLOW_MS);
    wake();
    await wait(0);
    first.resume();
    await wait();
    expect([done, bot.read("ann")]).toEqual([[], [expect.stringContaining("⚠️ Interrupted")]]);
  });

  it("goes on as before after a short pause", async () => {
    const { first, say, wait, bot, connections } = await pair();
    await say("slow");
    first.pause();
    await wait(4000);
    first.resume();
    await wait(SLOW_MS);
    expect([bot.read("ann"), connections()]).toEqual([["Began slow. Finished."], 1]);
  });
});

describe("a store that is down", () => {
  const agent = (clock) =>
    async function* ({ text }) {
      yield { type: "text_delta", text: "One." };
      await firstValueFrom(timer(Number(text), clock));
      yield { type: "text_delta", text: " Two." };
    };

  it("is waited for at the start", async () => {
    const { start, faults, wait, say, bot } = cluster();
    faults.isDown = true;
    const node = await start();
    await wait(60_000);
    expect([bot.attempts, loud(node).length]).toEqual([0, 1]);
    faults.isDown = false;
    await wait(5000);
    await say("hi");
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
  });

  it("costs nothing but a wait if it is soon back", async () => {
    const { faults, wait, say, bot, connections } = await pair({ agent });
    await say("4000");
    faults.isDown = true;
    let isTaken = false;
    void bot.write("bob", "0").then(() => (isTaken = true));
    await wait(3000);
    expect([isTaken, bot.read("ann")]).toEqual([false, ["One."]]);
    faults.isDown = false;
    await wait(10_000);
    expect([bot.read("ann"), bot.read("bob")]).toEqual([["One. Two."], ["One. Two."]]);
    expect([isTaken, connections()]).toEqual([true, 1]);
  });

  it("loses no answer that was finished while it was down", async () => {
    const { faults, wait, say, bot, loads } = await pair({ agent });
    await say("6000");
    faults.isDown = true;
    await wait(30_000);
    expect([loads(), bot.read("ann")]).toEqual([[0, 0], ["One."]]);
    faults.isDown = false;
    await wait();
    expect([loads(), bot.read("ann")]).toEqual([[1, 0], ["One. Two."]]);
  });

  it("is not given a node's old progress once another has served the account", async () => {
    const { first, second, wait, say, bot, loads } = await pair({ agent });
    await say("6000");
    first.isCutOff = true;
    await wait(30_000);
    await second.close();
    const before = bot.read("ann");
    first.isCutOff = false;
    await wait(10_000);
    expect(before).toEqual([expect.stringContaining("⚠️ Interrupted")]);
    expect([loads(), bot.read("ann")]).toEqual([[1, 0], before]);
  });

  it("has a message answered once, if it stored it and the reply was lost", async () => {
    const { faults, wait, bot } = await pair();
    const { carry } = faults;
    faults.carry = async (name, call) => {
      if (name !== "write") return call();
      faults.carry = carry;
      await call();
      throw new Error("The reply was lost");
    };
    await Promise.allSettled([bot.write("ann", "hi"), wait(TAKE_OVER_MS)]);
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
  });

  it("does not keep a node from shutting down", async () => {
    const { first, faults, say, wait } = await pair();
    await say("slow");
    faults.isDown = true;
    let isClosed = false;
    void first.host.close().then(() => (isClosed = true));
    await wait(7000);
    expect(isClosed).toBe(true);
  });
});

import { VirtualClock } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { deployment } from "../testing/restarts.ts";
import { startWorld } from "../testing/world.ts";
import { Pairings } from "./pairings.ts";

const MINUTE = 60_000;
const codeIn = (text) => /underway pair (\S+)/.exec(text)?.[1];

/** A running host, and its owner, who shares nothing with it but the store. */
async function setUp(accounts = { main: {} }) {
  const clock = new VirtualClock();
  const store = createMemoryStore(clock);
  const broken = new Set();
  const fragile =
    (method) =>
    (...args) =>
      broken.has(method) ? Promise.reject(new Error("The disk is gone")) : store[method](...args);
  const calls = { read: fragile("read"), list: fragile("list"), write: fragile("write") };
  const world = await startWorld(accounts, { clock, store: { ...store, ...calls } });
  const owner = new Pairings(store, "memory/main", clock);
  async function knock(user = "eve") {
    await world.say(user, "hello");
    return codeIn(world.bot.read(user).at(-1));
  }
  return { ...world, store, broken, owner, knock };
}

describe("a code", () => {
  it("admits its holder at once, to that account only, and nobody else", async () => {
    const { bot, bots, say, wait, owner, knock, store, clock } = await setUp({ main: {}, b: {} });
    const code = await knock();
    await knock("mal");
    expect(code).toMatch(/^[2-9A-HJKMNP-Z]{4}-[2-9A-HJKMNP-Z]{4}$/);
    expect(await new Pairings(store, "memory/b", clock).admit(code)).toBeUndefined();
    expect(await owner.admit(code)).toMatchObject({ id: "eve" });
    await say("eve", "one");
    await say("mal", code);
    await bots.b.write("eve", "two");
    await wait();
    expect(bot.read("eve").slice(1)).toEqual(["Echo: one"]);
    expect(bot.read("mal")).toEqual([expect.stringContaining("private")]);
    expect(bots.b.read("eve")).toEqual([expect.stringContaining("private")]);
  });

  it.each([
    (code) => code.toLowerCase(),
    (code) => code.replace("-", ""),
    (code) => ` ${code.replace("-", " – ")}\n`,
    (code) => code.replace(/./g, (it) => String.fromCharCode(it.charCodeAt(0) + 0xfee0)),
  ])("may be typed loosely (%#)", async (retype) => {
    const { owner, knock } = await setUp();
    expect(await owner.admit(retype(await knock()))).toMatchObject({ id: "eve" });
  });

  it("must be typed whole", async () => {
    const { owner, knock } = await setUp();
    const code = await knock();
    for (const wrong of ["", "-", code.slice(0, -1), `${code}2`, "eve"]) {
      expect(await owner.admit(wrong)).toBeUndefined();
    }
  });

  it("is used once, also by two owners at once, and after its holder is removed", async () => {
    const { owner, knock } = await setUp();
    const code = await knock();
    const admitted = await Promise.all([owner.admit(code), owner.admit(code)]);
    expect(admitted.filter(Boolean)).toHaveLength(1);
    await owner.remove("eve");
    expect(await owner.admit(code)).toBeUndefined();
  });

  it("stays the same for an hour however often its holder writes, and then expires", async () => {
    const { bot, wait, owner, knock } = await setUp();
    const code = await knock();
    await wait(45 * MINUTE);
    expect(await knock()).toBe(code);
    expect(bot.read("eve").at(-1)).toContain("within 15 min");
    await wait(15 * MINUTE);
    expect(await owner.admit(code)).toBeUndefined();
    expect(await knock()).not.toBe(code);
    expect(await owner.pending()).toHaveLength(1);
  });

  it("is not given in a group", async () => {
    const { bot, say, owner } = await setUp();
    await say("eve", "hello", { chat: "team" });
    expect([bot.messages, await owner.pending()]).toEqual([[], []]);
  });

  it("is one of 100 at most, after which a stranger learns only their id", async () => {
    const { bot, wait, owner, knock } = await setUp();
    for (let wave = 0; wave < 4; wave++) {
      await Promise.all(Array.from({ length: 30 }, (_, n) => bot.write(`s${wave}-${n}`, "hello")));
      await wait(10 * MINUTE);
    }
    expect(new Set((await owner.pending()).map(({ code }) => code)).size).toBe(100);
    expect(await knock()).toBeUndefined();
    expect(bot.read("eve")).toEqual([expect.stringMatching(/Your id is eve\..*"allowFrom"/)]);
  });
});

describe("a paired person", () => {
  it.each([
    [[], "Deployed."],
    [["boss"], "Approval needed"],
  ])("who presses Approve under the approvers %j reads %j", async (approvers, seen) => {
    const { bot, say, press, owner, knock } = await setUp({ main: { approvers } });
    await owner.admit(await knock());
    await say("eve", "deploy", { chat: "team" });
    await press("eve", "Approve");
    expect(bot.read("team").join()).toContain(seen);
  });

  it("is a stranger again once removed, also to Retry", async () => {
    const { say, press, owner, knock, requests } = await setUp();
    await owner.admit(await knock());
    await say("eve", "flaky");
    await owner.remove("eve");
    await press("eve", "Retry");
    await say("eve", "again");
    expect(requests.map(({ text }) => text)).toEqual(["flaky"]);
  });

  it("has their waiting message run after a restart", async () => {
    const { bot, store, start } = deployment();
    const first = await start();
    await first.say("eve", "hello");
    await new Pairings(store, "memory/main", first.clock).admit(codeIn(bot.read("eve")[0]));
    await first.say("eve", "slow");
    await first.say("eve", "next");
    await first.kill();
    await (await start()).wait();
    expect(bot.read("eve")).toContain("Echo: next");
  });
});

describe("a store that fails", () => {
  it("lets nobody in, says so, and leaves /stop to those in allowFrom", async () => {
    const { bot, say, owner, knock, broken, requests } = await setUp();
    await owner.admit(await knock());
    await say("ann", "slow");
    broken.add("read").add("list").add("write");
    await say("mal", "one");
    await say("mal", "two");
    await say("eve", "three");
    await say("ann", "/stop");
    expect(requests).toHaveLength(1);
    expect(bot.read("ann").join()).toContain("Stopped");
    expect(bot.read("mal")).toEqual([expect.stringContaining("could not be checked")]);
    expect(bot.read("eve").at(-1)).toContain("could not be checked");
    broken.clear();
    await say("eve", "four");
    expect(bot.read("eve").at(-1)).toBe("Echo: four");
    expect(await knock("mal")).toBeDefined();
  });

  it("leaves a paired person's message with a platform that will bring it again", async () => {
    const { bot, wait, owner, knock, broken } = await setUp();
    bot.channel.redelivers = true;
    await owner.admit(await knock());
    broken.add("read");
    const deliver = () => bot.write("eve", "hi", { id: "7", chat: "team" }).catch(deliver);
    void deliver();
    await wait();
    expect(bot.read("team")).toEqual([]);
    broken.clear();
    await wait();
    expect(bot.read("team")).toEqual(["Echo: hi"]);
  });

  it("has recovery wait for it, so that a paired person's message is not left behind", async () => {
    const { bot, store, start } = deployment();
    const pairings = new Pairings(store, "memory/main", new VirtualClock());
    await pairings.admit((await pairings.offer({ id: "eve" })).code);
    const first = await start();
    for (const text of ["slow", "next"]) await first.say("eve", text);
    await first.kill();
    const read = store.read.bind(store);
    let failures = 1;
    store.read = (...args) => (failures-- > 0 ? Promise.reject(new Error("Gone")) : read(...args));
    await start();
    expect(bot.read("eve").filter((text) => !text.startsWith("📥"))).toEqual([
      expect.stringContaining("Interrupted"),
      "Echo: next",
    ]);
  });

  it("gives out no code that it could not keep", async () => {
    const { bot, knock, broken } = await setUp();
    broken.add("write");
    expect(await knock()).toBeUndefined();
    expect(bot.read("eve")).toEqual([expect.stringContaining("Your id is eve.")]);
  });

  it("admits nobody by a damaged record, which pairing then mends", async () => {
    const { store, owner, knock } = await setUp();
    await store.write("memory/main", [{ op: "put", table: "paired", key: "eve", value: null }]);
    await owner.admit(await knock());
    expect(await owner.people()).toMatchObject([{ id: "eve" }]);
  });
});

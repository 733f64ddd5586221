import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { deployment } from "../testing/restarts.ts";
import { startWorld } from "../testing/world.ts";
import { MESSAGES_PER_TURN } from "../timing/turn-queue.ts";
import { ITEMS_PER_TURN } from "../timing/turns.ts";

describe("a file that a run sends", () => {
  const content = "0123456789".repeat(200_000);
  const agent = (clock) =>
    async function* () {
      yield { type: "file", name: "large.txt", mediaType: "text/plain", data: btoa(content) };
      for (let word = 0; word < 6; word++) {
        await clock.sleep(1000);
        yield { type: "text_delta", text: "word " };
      }
    };

  it("is stored once and in pieces, outlasts a crash, and is then deleted", async () => {
    const { bot, store, written, faults, start } = deployment({}, { agent });
    const first = await start();
    faults.outage = true;
    await first.say("ann", "hi");
    await first.wait(3000);
    await first.kill();
    faults.outage = false;
    await (await start()).wait(60_000);

    expect(bot.messages.filter(({ file }) => file === content)).toHaveLength(1);
    const sizes = written.map(({ value }) => JSON.stringify(value ?? null).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(content.length * 1.4);
    expect(Math.max(...sizes)).toBeLessThan(content.length * 0.6);
    expect(await store.list("memory/main", "files")).toEqual([]);
  });

  it("moves with its message to the account's new name, past a damaged record", async () => {
    const { bot, store, faults, start } = deployment({}, { agent });
    bot.botId = "7";
    const first = await start();
    faults.outage = true;
    await first.say("ann", "hi");
    await first.kill();
    faults.outage = false;
    await store.write("memory/main", [{ op: "put", table: "jobs", key: "x", value: { bot: "7" } }]);
    const second = await start({ name: "renamed" });
    await second.clock.until(() => bot.intake !== undefined);
    await second.wait(60_000);

    expect(bot.messages.filter(({ file }) => file === content)).toHaveLength(1);
    expect(await store.accounts("files")).toEqual([]);
  });
});

it("keeps a request's file in pieces, and gives it whole to the run that goes on", async () => {
  const content = "0123456789".repeat(200_000);
  const agent = (clock) =>
    async function* ({ attachments }, context) {
      await context.checkpoint("begun");
      if (!context.resumed) await clock.sleep(60_000);
      yield { type: "text_delta", text: `Whole: ${attachments[0].data === btoa(content)}` };
    };
  const { bot, store, written, start } = deployment({}, { agent });
  bot.serve = async function* () {
    yield Buffer.from(content);
  };
  const first = await start();
  await first.say("ann", "read", { files: [{ name: "a.txt", mediaType: "text/plain", ref: "a" }] });
  await first.wait(3000);
  await first.kill();
  await (await start()).wait(60_000);

  expect(bot.read("ann")).toEqual(["Whole: true"]);
  const sizes = written.map(({ value }) => JSON.stringify(value ?? null).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(content.length * 1.4);
  expect(Math.max(...sizes)).toBeLessThan(content.length * 0.6);
  expect(await store.list("memory/main", "files")).toEqual([]);
});

it("takes up stored jobs a few in each turn of the event loop", async () => {
  const count = ITEMS_PER_TURN * 3;
  const { bot, faults, start, jobs } = deployment();
  const first = await start();
  for (let chat = 0; chat < count; chat++) void bot.write("ann", "hang", { chat: `chat-${chat}` });
  await first.wait();
  await first.kill();
  expect(await jobs()).toHaveLength(count);

  const taken = new Set();
  let [before, most] = [0, 0];
  faults.write = (changes) => {
    if (taken.size === before) setImmediate(() => (before = taken.size));
    for (const { table, key } of changes) if (table === "jobs") taken.add(key);
    most = Math.max(most, taken.size - before);
  };
  await start();
  expect(taken.size).toBe(count);
  expect(most).toBeLessThan(count);
});

it("takes in a burst, and starts its runs, a few in each turn of the event loop", async () => {
  const count = MESSAGES_PER_TURN * 4;
  const memory = createMemoryStore();
  let claims = 0;
  const write = (account, changes) => {
    claims += changes.filter(({ table }) => table === "claims").length;
    return memory.write(account, changes);
  };
  const { bot, requests } = await startWorld(undefined, { store: { ...memory, write } });
  const chats = Array.from({ length: count }, (_, n) => `chat-${n}`);
  for (const chat of chats) void bot.write("ann", chat, { chat });

  while (requests.length < count) {
    const [claimed, started] = [claims, requests.length];
    await new Promise(setImmediate);
    // The test's turn ends in the middle of the host's, so it sees parts of two.
    expect(claims - claimed).toBeLessThanOrEqual(MESSAGES_PER_TURN * 2);
    expect(requests.length - started).toBeLessThanOrEqual(MESSAGES_PER_TURN * 2);
  }
  expect(requests.map(({ text }) => text)).toEqual(chats);
});

it("takes the rest of an album before a burst that came after it", async () => {
  const memory = createMemoryStore();
  const claims = [];
  const write = (account, changes) => {
    claims.push(...changes.filter(({ table }) => table === "claims").map(({ key }) => key));
    return memory.write(account, changes);
  };
  const { bot } = await startWorld(undefined, { store: { ...memory, write } });
  const album = ["Look", ""].map((text) => bot.write("ann", text, { chat: "album", album: "1" }));
  const chats = Array.from({ length: MESSAGES_PER_TURN * 4 }, (_, n) => `chat-${n}`);
  await Promise.all([...album, ...chats.map((chat) => bot.write("ann", chat, { chat }))]);
  expect(claims.filter((key) => key.includes("album"))).toHaveLength(2);
  expect(claims.findLastIndex((key) => key.includes("album"))).toBeLessThan(MESSAGES_PER_TURN * 2);
});

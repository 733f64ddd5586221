import { describe, expect, it } from "vitest";
import { deployment } from "../testing/restarts.ts";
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

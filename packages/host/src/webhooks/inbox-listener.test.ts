import { recorder, VirtualClock } from "@underway/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { InboxListener } from "./inbox-listener.ts";
import { inboxOf } from "./table-inbox.ts";

async function listening(receive = async () => {}) {
  const clock = new VirtualClock();
  const memory = createMemoryStore(clock);
  const faults = { reading: false };
  let itemsRead = 0;
  const counted =
    (method) =>
    async (...args) => {
      if (faults.reading) throw new Error("Down");
      const found = await memory[method](...args);
      itemsRead += [found].flat().length;
      return found;
    };
  const inbox = inboxOf({ ...memory, list: counted("list"), read: counted("read") });
  const connection = { listen: async () => {}, stopListening: async () => {}, decode: (it) => it };
  const { logs, logger } = recorder();
  const listener = new InboxListener("a", connection, { inbox, logger, scheduler: clock });
  const heard = [];
  await listener.listen({ receive: (it) => receive(it).then(() => void heard.push(it)) });
  onTestFinished(() => listener.stopListening());

  async function post(id) {
    await inbox.post("a", { id, payload: id }, 60_000);
    await clock.advance();
  }
  const left = async () => (await memory.list("a", "inbox")).map(({ value }) => value.id);
  return { clock, faults, heard, logs, post, left, itemsRead: () => itemsRead };
}

describe("taking from the inbox", () => {
  it("lets neither a slow item nor one that always fails hold up the rest", async () => {
    let release;
    const { clock, heard, logs, post, left } = await listening(async (it) => {
      if (it === "slow") await new Promise((resolve) => (release = resolve));
      if (it === "bad") throw new Error("Never");
    });
    for (const id of ["slow", "bad", "good"]) await post(id);
    expect(heard).toEqual(["good"]);
    expect(await left()).toEqual(["slow", "bad"]);

    release();
    await clock.advance(10_000);
    expect(await left()).toEqual(["bad"]);
    expect(logs).toHaveLength(1);
  });

  it("reads each item once, however many wait", async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const { post, itemsRead } = await listening(() => held);
    for (let id = 0; id < 50; id++) await post(`${id}`);
    release();
    expect(itemsRead()).toBe(50);
  });

  it("reads on after an outage, and takes nothing twice", async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const { clock, faults, heard, post } = await listening(() => held);
    await post("before");
    faults.reading = true;
    await post("during");
    faults.reading = false;
    await clock.advance(1000);
    release();
    await post("after");
    expect(heard).toEqual(["before", "during", "after"]);
  });
});

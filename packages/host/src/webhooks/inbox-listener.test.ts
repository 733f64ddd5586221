import { recorder, VirtualClock } from "@underway/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { InboxListener } from "./inbox-listener.ts";
import { inboxOf } from "./table-inbox.ts";

async function listening(receive = async () => {}) {
  const clock = new VirtualClock();
  const memory = createMemoryStore(clock);
  const faults = { list: false };
  const list = (...args) =>
    faults.list ? Promise.reject(new Error("Down")) : memory.list(...args);
  const inbox = inboxOf({ ...memory, list });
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
  return { clock, faults, heard, logs, post, left };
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

  it("reads on after an outage, and takes nothing twice", async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const { clock, faults, heard, post } = await listening(() => held);
    await post("before");
    faults.list = true;
    await post("during");
    faults.list = false;
    await clock.advance(1000);
    release();
    await post("after");
    expect(heard).toEqual(["before", "during", "after"]);
  });
});

import { VirtualClock } from "@underway/testkit";
import { expect, it } from "vitest";
import { Backlog } from "./backlog.ts";
import { createMemoryStore } from "./memory-store.ts";

const JOB = { table: "jobs", key: "1" };
const put = (value) => [{ op: "put", ...JOB, value }];

it.each([
  ["works", "started"],
  ["fails", "received"],
])("retries an old fact only after a slow write to its place, which %s", async (fate, stored) => {
  const clock = new VirtualClock();
  const store = createMemoryStore(clock);
  let write = () => Promise.reject(new Error("The store is down"));
  const backlog = new Backlog({ ...store, write: (...args) => write(...args) }, "main", clock);
  await expect(backlog.record(put("received"))).rejects.toThrow("down");

  let reply;
  write = async (...args) => {
    write = (...next) => store.write(...next);
    if (fate === "works") await store.write(...args);
    await new Promise((resolve) => (reply = resolve));
    if (fate === "fails") throw new Error("The store is down");
    return true;
  };
  const saved = Promise.allSettled([backlog.write(put("started"))]);
  await clock.advance(2000);
  reply();
  await saved;
  await clock.advance(2000);
  expect(await store.read("main", JOB)).toBe(stored);
});

import { recorder, VirtualClock } from "@underway/testkit";
import { expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "../testing/memory-channel.ts";
import { memoryLeases } from "../testing/memory-leases.ts";
import { deployment } from "../testing/restarts.ts";
import { startWorld } from "../testing/world.ts";
import { inboxOf } from "../webhooks/table-inbox.ts";
import { Deliveries } from "./deliveries.ts";
import { Job } from "./job.ts";

it("tells of the messages that /new dropped, though the store then fails", async () => {
  const { bot, faults, start } = deployment();
  const { say } = await start();
  for (const text of ["slow", "next"]) await say("ann", text);
  faults.write = (changes) => {
    if (changes.some(({ table }) => table === "conversations")) throw new Error("Full");
  };
  await say("ann", "/new");
  expect(bot.read("ann").join()).toMatch(/dropped.*could not be saved/is);
});

it("keeps a Retry that comes too fast for later, and says so", async () => {
  const { bot, say, press, wait } = await startWorld({ main: { maxMessagesPerMinute: 1 } });
  for (const text of ["flaky", "more"]) await say("ann", text);
  await press("ann", "Retry");
  expect(bot.read("ann").filter((text) => text.includes("a minute"))).toHaveLength(2);
  await wait(60_000);
  await press("ann", "Retry");
  expect(bot.read("ann").at(-1)).toBe("Worked.");
});

it("leaves a job for the next start if its chat cannot be taken up again", async () => {
  const scheduler = new VirtualClock();
  const { logger, logs } = recorder();
  const live = {
    resume() {
      throw new Error("Unreadable");
    },
  };
  const context = { live, logger, scheduler, records: {}, storesJobs: true, openJobs: new Set() };
  const record = { stage: "started", message: {}, run: { finished: false } };
  const job = new Job(context, record, { settings: { progress: {} }, approvers: [] });
  const ended = Promise.resolve({ state: { end: { at: Infinity } } });
  new Deliveries(context).follow(job, { ended, result: Promise.resolve({}) });
  await scheduler.advance(61_000);
  expect([job.state.name, context.openJobs.size]).toEqual(["parked", 0]);
  expect(JSON.stringify(logs)).toContain("could not be taken up again");
});

it("reads webhooks from the host's inbox if a lease's store has none", async () => {
  const clock = new VirtualClock();
  const tables = createMemoryStore(clock);
  const store = { ...tables, leases: memoryLeases(tables, clock) };
  const bot = new MemoryBot();
  const { connect } = bot.channel;
  bot.channel.connect = async () => ({ ...(await connect()), decode: (it) => it });
  const { wait } = await startWorld({ main: { bot } }, { store, clock });
  await wait(10_000);
  const address = { chat: "ann", isGroup: false };
  const payload = {
    type: "message",
    id: "1",
    address,
    user: { id: "ann" },
    text: "hi",
    addressed: true,
  };
  await inboxOf(store).post("memory/main", { id: "1", payload }, 60_000);
  await wait();
  expect(bot.read("ann")).toEqual(["Echo: hi"]);
});

import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { MemoryBot } from "../testing/memory-channel.ts";
import { deployment } from "../testing/restarts.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

const INTERRUPTED = expect.stringMatching(/Began slow\.\s+⚠️ Interrupted/);
const QUEUED = "📥 Queued: number 1 in line.";
const textsOf = (world) => world.requests.map(({ text }) => text);
const failing = (when) => (changes) => {
  if (changes.some(when)) throw new Error("The disk is full");
};

describe("taking a message", () => {
  it("stores its claim and its job in one write, before the platform hears of it", async () => {
    const { bot, faults, start } = deployment();
    const { wait, clock } = await start();
    const writes = [];
    faults.write = (changes) => writes.push(changes) === 1 && clock.sleep(5000);
    let confirmed = false;
    void bot.write("ann", "hi").then(() => (confirmed = true));
    await wait();
    expect([confirmed, bot.read("ann")]).toEqual([false, []]);
    await wait();
    expect([confirmed, bot.read("ann")]).toEqual([true, ["Echo: hi"]]);
    expect(writes[0].map(({ table }) => table)).toEqual(["claims", "jobs"]);
  });

  it("hands it back once a second, without a word, where the platform will bring it again", async () => {
    const { bot, faults, start } = deployment();
    bot.channel.redelivers = true;
    const { wait } = await start();
    faults.write = failing(() => true);
    let rejections = 0;
    const deliver = () =>
      bot.write("ann", "hi", { id: "7" }).catch(() => ++rejections < 100 && deliver());
    void deliver();
    await wait(4500);
    expect([rejections, bot.read("ann")]).toEqual([5, []]);
    faults.write = undefined;
    await wait();
    expect(bot.read("ann")).toEqual(["Echo: hi"]);
  });

  it("calls no agent unless the start is stored", async () => {
    const { bot, faults, start } = deployment();
    const world = await start();
    faults.write = failing(({ value }) => value?.stage === "started");
    await world.say("ann", "tool");
    expect(bot.read("ann")).toEqual([expect.stringContaining("was not run")]);
    expect(world.requests).toEqual([]);
  });

  it("refuses visibly on a full disk, and still obeys /stop", async () => {
    const { bot, faults, start } = deployment();
    const { say } = await start();
    await say("ann", "slow");
    faults.write = failing(() => true);
    for (const text of ["more", "more", "/stop"]) await say("ann", text, { id: text });
    expect(bot.read("ann")).toEqual([
      expect.stringMatching(/Began slow\.\s+⏹️ Stopped/),
      expect.stringContaining("could not be saved"),
    ]);
  });
});

describe("after a crash", () => {
  it.each(["partial", "off"])("marks a cut-off run, and keeps its text: %s", async (streamMode) => {
    const { bot, start, labels, jobs } = deployment({ streamMode });
    const first = await start();
    await first.say("ann", "slow");
    await first.kill();
    const second = await start();
    expect(bot.read("ann")).toEqual([INTERRUPTED]);
    expect([labels(), second.requests, await jobs()]).toEqual([["Retry"], [], []]);
  });

  it("honours Retry once, however many restarts later", async () => {
    const { bot, start, labels } = deployment();
    const first = await start();
    await first.say("ann", "slow");
    await first.kill();
    await (await start()).kill();
    const third = await start();
    await Promise.all([third.press("ann", "Retry"), bot.press("ann", "Retry")]);
    await third.wait(2 * SLOW_MS);
    await third.kill();
    const fourth = await start();
    expect(bot.read("ann")).toEqual([INTERRUPTED, "Began slow. Finished."]);
    expect([textsOf(third), textsOf(fourth), labels()]).toEqual([["slow"], [], []]);
  });

  it("marks a run that had shown nothing yet", async () => {
    const { bot, faults, start } = deployment();
    const first = await start();
    faults.outage = true;
    faults.write = failing(({ value }) => value?.run);
    await first.say("ann", "tool");
    await first.kill();
    Object.assign(faults, { outage: false, write: undefined });
    const second = await start();
    expect([bot.read("ann"), second.requests]).toEqual([["⚠️ Interrupted"], []]);
  });

  it("leaves alone an answer that ended on a full disk, once there is space again", async () => {
    const { bot, faults, start, jobs } = deployment();
    const first = await start();
    await first.say("ann", "slow");
    faults.write = failing(() => true);
    await first.wait(SLOW_MS + 5000);
    faults.write = undefined;
    await first.wait();
    await first.kill();
    const second = await start();
    await second.say("ann", "two");
    expect(bot.read("ann")).toEqual(["Began slow. Finished.", "Echo: two"]);
    expect(second.requests[0].history.map(({ text }) => text)).toEqual([
      "slow",
      "Began slow. Finished.",
    ]);
    expect(await jobs()).toEqual([]);
  });

  it("delivers an answer that was owed, and remembers it", async () => {
    const { bot, faults, start } = deployment();
    const first = await start();
    faults.outage = true;
    await first.say("ann", "one");
    await first.kill();
    faults.outage = false;
    const second = await start();
    await second.say("ann", "two");
    expect(bot.read("ann")).toEqual(["Echo: one", "Echo: two"]);
    expect(second.requests).toMatchObject([{ history: [{ text: "one" }, { text: "Echo: one" }] }]);
  });

  it("runs what was waiting once and in order, even if it is delivered again", async () => {
    const { bot, start, jobs } = deployment();
    const first = await start();
    for (const text of ["slow", "a", "b"]) await first.say("ann", text, { id: text });
    await first.kill();
    const second = await start();
    await second.say("ann", "a", { id: "a" });
    await second.kill();
    await start();
    expect(bot.read("ann").filter((text) => !text.startsWith("📥"))).toEqual([
      INTERRUPTED,
      "Echo: a",
      "Echo: b",
    ]);
    expect(await jobs()).toEqual([]);
  });

  it("does not run steering that the agent may have heard", async () => {
    const { bot, faults, start } = deployment({ whenBusy: "steer" });
    const first = await start();
    await first.say("ann", "steerable");
    faults.write = failing(({ op }) => op === "delete");
    await first.say("ann", "left");
    await first.kill();
    faults.write = undefined;
    const second = await start();
    expect(bot.read("ann")).toContainEqual(expect.stringContaining("may not have had"));
    expect(second.requests).toEqual([]);
  });

  it("does not replay the message of a caller who has gone", async () => {
    const { bot, start } = deployment();
    const first = await start();
    const tracker = { signal: new AbortController().signal, onNoRun() {} };
    for (const text of ["slow", "next"]) await first.say("ann", text, { tracker });
    await first.kill();
    const before = bot.read("ann");
    expect([(await start()).requests, bot.read("ann")]).toEqual([[], before]);
  });

  it("leaves nothing of a terminal's messages to replay, and says so", async () => {
    const store = { ...createMemoryStore(), volatile: false };
    const bot = new MemoryBot();
    const said = [];
    const presenter = {
      present: (run) => run.ended.then(() => {}),
      say: async (...args) => void said.push(JSON.stringify(args)),
    };
    const { connect } = bot.channel;
    bot.channel.connect = async () => ({ ...(await connect()), transport: undefined, presenter });
    const { say, close, requests } = await startWorld({ main: { bot } }, { store });
    for (const text of ["slow", "next"]) await say("ann", text);
    expect([requests.length, await store.list("memory/main", "jobs")]).toEqual([1, []]);
    await close();
    expect(said.at(-1)).toContain("Messages not run: 1");
  });

  it("keeps a record that it cannot read, and takes up the rest", async () => {
    const { bot, store, start, jobs } = deployment();
    const odd = { key: "odd", value: { stage: "from the future" } };
    await store.write("memory/main", [{ op: "put", table: "jobs", ...odd }]);
    const first = await start();
    await first.say("ann", "slow");
    await first.kill();
    const { log } = await start();
    expect([bot.read("ann"), await jobs()]).toEqual([[INTERRUPTED], [odd]]);
    expect(log).toContainEqual(expect.objectContaining({ level: "error", job: "odd" }));
  });
});

describe("while the process lives", () => {
  it("delivers an answer after an outage of hours", async () => {
    const { bot, faults, start, jobs } = deployment();
    const { say, wait, requests } = await start();
    faults.outage = true;
    await say("ann", "hi");
    await wait(2 * 3_600_000);
    faults.outage = false;
    await wait(3_600_000);
    expect([bot.read("ann"), requests.length, await jobs()]).toEqual([["Echo: hi"], 1, []]);
  });

  it("removes a status after an outage of hours that began once the answer was there", async () => {
    const { bot, faults, start, jobs } = deployment({ streamMode: "progress" });
    const { say, wait } = await start();
    await say("ann", "tool");
    Object.defineProperty(faults, "outage", { get: () => bot.read("ann").includes("Found.") });
    await wait(2 * 3_600_000);
    expect(bot.read("ann")).toHaveLength(2);
    Object.defineProperty(faults, "outage", { value: false });
    await wait(3_600_000);
    expect([bot.read("ann"), await jobs()]).toEqual([["Found."], []]);
  });

  it("times out a stalled agent, and goes on to the queue", async () => {
    const { bot, start, labels } = deployment({ stallTimeoutMs: 60_000 });
    const { say, wait } = await start();
    await say("ann", "hang");
    await say("ann", "next");
    await wait(50_000);
    expect(labels()).toContain("Stop");
    await wait(10_000);
    expect(bot.read("ann")).toContainEqual(expect.stringContaining("The agent took too long."));
    expect(bot.read("ann").at(-1)).toBe("Echo: next");
    expect(labels()).not.toContain("Stop");
  });

  it("acknowledges steering, and remembers it as part of the question", async () => {
    const { bot, start } = deployment({ whenBusy: "steer" });
    const { say, wait, requests } = await start();
    await say("ann", "steerable");
    await say("ann", "left");
    await wait(SLOW_MS);
    await say("ann", "next");
    expect(bot.read("ann")).toContain("↪️ Passed on to the working agent.");
    expect(requests[1].history).toEqual([
      { role: "user", text: "steerable\n\nleft", user: { id: "ann" } },
      { role: "assistant", text: "Heard: left" },
    ]);
  });

  it("says 'queued' only once the message is stored", async () => {
    const { bot, faults, start } = deployment();
    const { say, wait, clock } = await start();
    await say("ann", "slow");
    faults.write = ([{ table }]) => table === "claims" && clock.sleep(5000);
    void bot.write("ann", "next");
    await wait();
    expect(bot.read("ann")).not.toContain(QUEUED);
    await wait();
    expect(bot.read("ann")).toContain(QUEUED);
  });

  it("stops a run that is still starting, and lets a late Stop spare the next", async () => {
    const { bot, faults, start } = deployment();
    const { say, wait, clock, requests } = await start();
    faults.write = ([{ value }]) => value?.stage === "started" && clock.sleep(5000);
    await say("ann", "tool");
    faults.write = undefined;
    await say("ann", "/stop");
    expect([bot.read("ann"), requests]).toEqual([[expect.stringContaining("Stopped")], []]);

    await say("ann", "slow A");
    const { id, address, buttons } = bot.messages.at(-1);
    await say("ann", "slow B");
    await wait(SLOW_MS);
    const press = { id: "p", address, user: { id: "ann" }, messageId: id, data: buttons[0].data };
    await bot.intake.receive({ type: "press", ...press });
    await wait(SLOW_MS);
    expect(bot.read("ann").slice(1)).toEqual([
      "Began slow A. Finished.",
      QUEUED,
      "Began slow B. Finished.",
    ]);
  });
});

describe("a shutdown", () => {
  it("lets a run finish, and leaves newer messages to the next start", async () => {
    const { bot, start } = deployment({}, { shutdownGraceMs: 60_000 });
    const first = await start();
    await first.say("ann", "slow");
    await first.say("ann", "next");
    const began = first.clock.now();
    const closed = first.host.close();
    await first.say("bob", "late");
    await first.clock.until(closed);
    expect(first.clock.now() - began).toBeLessThan(SLOW_MS);
    expect([bot.read("ann"), bot.read("bob")]).toEqual([["Began slow. Finished.", QUEUED], []]);
    await start();
    expect([bot.read("ann").slice(2), bot.read("bob")]).toEqual([["Echo: next"], ["Echo: late"]]);
  });

  it("marks what outlasts the grace period, with a Retry for the next start", async () => {
    const { bot, start, labels } = deployment({}, { shutdownGraceMs: 5000 });
    const first = await start();
    await first.say("ann", "slow");
    const closed = first.host.close();
    await first.wait(4900);
    expect(labels()).toEqual(["Stop"]);
    await first.clock.until(closed);
    expect([bot.read("ann"), bot.intake]).toEqual([[INTERRUPTED], undefined]);
    const second = await start();
    await second.press("ann", "Retry");
    await second.wait(SLOW_MS);
    expect(bot.read("ann")).toEqual([INTERRUPTED, "Began slow. Finished."]);
  });
});

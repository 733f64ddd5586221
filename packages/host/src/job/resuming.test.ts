import { silentLogger } from "@underway/core";
import { Observable } from "rxjs";
import { describe, expect, it } from "vitest";
import { handOver } from "../hand-over.ts";
import { deployment } from "../testing/restarts.ts";

const text = (text) => ({ type: "text_delta", text });
const forever = () => new Promise(() => {});
const checkpointsIn = ({ store }) => store.list("memory/main", "checkpoints");
const chatOf = ({ bot }, chat = "ann") => bot.read(chat).join("\n");

/** The agent of docs/recovery.md, with a word before each call. */
function deployer(settings, options) {
  const effects = [];
  async function* agent({ text: words }, context) {
    if (words === "hang") await forever();
    if (words !== "deploy") return yield text(`Echo: ${words}`);
    const done = Number(context.resumed ?? 0);
    await context.checkpoint(done);
    for (const [index, service] of ["api", "web"].entries()) {
      if (index < done) continue;
      yield text(`Step ${index}.`);
      const call = { callId: service, toolName: "deploy", args: { service }, risk: "low" };
      yield { type: "tool_execution_start", ...call, pending: true };
      if (await context.confirm(call)) {
        effects.push(service);
        yield { type: "tool_execution_end", callId: service };
      }
      await context.checkpoint(index + 1);
    }
    yield text("That is all.");
  }
  return { ...deployment(settings, { agent: () => agent, ...options }), effects };
}

async function restarted(it, world, changed) {
  await world.kill();
  return it.start(changed);
}

describe.each(["off", "partial", "block", "progress"])("in the mode %s", (streamMode) => {
  it.each(["keep", "fold"])(
    "restarts leave the same chat, with narration: %s",
    async (narration) => {
      async function chatAfter(restarts) {
        const it = deployer({ streamMode, progress: { narration } });
        let world = await it.start();
        await world.say("ann", "deploy");
        for (const label of ["Deny", "Approve"]) {
          for (let n = 0; n < restarts; n++) world = await restarted(it, world);
          await world.press("ann", label);
        }
        expect([it.effects, await checkpointsIn(it)]).toEqual([["web"], []]);
        return [it.bot.read("ann").map((it) => it.replaceAll(/\d+(m \d+)?s\b/g, "…")), it.labels()];
      }
      expect(await chatAfter(2)).toEqual(await chatAfter(0));
    },
  );
});

describe.each([
  ["waits for a person", {}],
  ["waits for its place", { isCrowded: true }],
])("a resumed run that %s", (_what, { isCrowded }) => {
  it.each([
    ["Stop", (world) => world.say("ann", "/stop")],
    ["/new", (world) => world.say("ann", "/new")],
    ["its asker's removal", (world) => world.reload({ main: { allowFrom: ["bob"] } })],
  ])("ends for good at %s", async (_how, end) => {
    const it = deployer({}, { maxConcurrentRuns: 1 });
    const first = await it.start();
    await first.say("ann", "deploy");
    const second = await restarted(it, first);
    if (isCrowded) {
      await second.say("bob", "hang");
      await second.press("ann", "Approve");
    }
    await end(second);
    if (isCrowded) await second.say("bob", "/stop");
    await second.say("bob", "hi");
    expect(chatOf(it, "bob")).toContain("Echo: hi");
    await restarted(it, second);
    expect(chatOf(it)).toContain("Stopped");
    expect([it.effects, await checkpointsIn(it), await it.jobs()]).toEqual([[], [], []]);
    expect(it.labels()).not.toContain("Approve");
  });
});

it("keeps an approval open over a reload that restarts its account", async () => {
  const it = deployer();
  const { say, press, reload, wait, log } = await it.start();
  await say("ann", "deploy");
  await reload({ main: { options: { changed: true } } });
  await wait(20_000);
  await press("ann", "Approve");
  expect(log.map(({ message }) => message)).toContain("Run resumed");
  expect(it.effects).toEqual(["api"]);
  expect(chatOf(it)).not.toContain("Interrupted");
});

it("takes back an approval whose giver is removed while its run waits for a place", async () => {
  const it = deployer({ approvers: ["ann", "bob"] }, { maxConcurrentRuns: 1 });
  const world = await it.start();
  await world.say("ann", "deploy");
  await world.say("bob", "hang");
  await world.press("bob", "Approve");
  await world.reload({ main: { approvers: ["ann"] } });
  await world.say("bob", "/stop");
  expect(chatOf(it)).not.toContain("Approved");
  await (await restarted(it, world)).press("ann", "Approve");
  expect(it.effects).toEqual(["web"]);
});

it("resumes a job from send --wait, for those who may approve by then", async () => {
  const it = deployer({}, { takesSentJobs: true });
  const first = await it.start();
  const result = handOver({
    account: "memory/main",
    chat: "team",
    text: "deploy",
    store: it.store,
    signal: new AbortController().signal,
    logger: silentLogger,
    scheduler: first.clock,
  });
  await first.wait();
  await first.close();
  const { press } = await it.start({ allowFrom: ["bob"] });
  await press("ann", "Approve");
  expect(it.effects).toEqual([]);
  for (const label of ["Approve", "Deny"]) await press("bob", label);
  expect(it.effects).toEqual(["api"]);
  expect(await result).toMatchObject({ outcome: "completed", delivered: true });
});

describe("an effect waits until the store knows of its call", () => {
  const start = { type: "tool_execution_start", callId: "1", toolName: "pay" };
  async function* generator(context, act) {
    await context.checkpoint(1);
    yield start;
    await act();
  }

  it.each([
    ["a generator", generator],
    ["an async function that returns a generator", async (...args) => generator(...args)],
    [
      "an observable that awaits flush",
      (context, act) =>
        new Observable((subscriber) => {
          void context.checkpoint(1).then(async () => {
            subscriber.next(start);
            if (await context.flush()) await act();
          });
        }),
    ],
    [
      "confirm without a callId",
      async function* (context, act) {
        await context.checkpoint(1);
        if (await context.confirm({ toolName: "pay", risk: "low" })) await act();
        yield text("Paid.");
      },
    ],
  ])("in %s", async (_kind, script) => {
    let effects = 0;
    const act = () => ((effects += 1), forever());
    const it = deployment({}, { agent: () => (_request, context) => script(context, act) });
    const first = await it.start();
    it.faults.write = async (changes) => {
      if (changes.some(({ value }) => value?.inDoubt?.length)) throw new Error("The disk is full");
    };
    await first.say("ann", "pay");
    if (it.labels().includes("Approve")) await first.press("ann", "Approve");
    expect(effects).toBe(0);
    it.faults.write = undefined;
    await first.wait();
    await restarted(it, first);
    expect([effects, chatOf(it)]).toEqual([1, expect.stringContaining("pay may have run")]);
  });
});

import { describe, expect, it } from "vitest";
import { deployment } from "../testing/restarts.ts";

const HOUR_MS = 3_600_000;
const text = (text) => ({ type: "text_delta", text });
const start = (call) => ({ type: "tool_execution_start", ...call });
const end = ({ callId }) => ({ type: "tool_execution_end", callId });
const forever = () => new Promise(() => {});

/** A deployment of this agent. `calls` has the request and the context of each call of it. */
function deployed(script, settings = {}, options = {}) {
  const calls = [];
  const agent = (clock) => (request, context) => {
    calls.push({ request, context });
    return script(request, context, clock);
  };
  return { ...deployment(settings, { agent, ...options }), calls };
}

/** Asks to run `action.command`, which a test may change between processes. */
function deployer(settings, options) {
  const action = { command: "deploy api", risk: "low", checkpoint: {} };
  const effects = [];
  async function* script({ text: words }, context) {
    if (words !== "deploy") return yield text(`Echo: ${words}`);
    if (context.continued) return yield text(JSON.stringify(context.continued));
    await context.checkpoint?.("asking", action.checkpoint);
    yield text("I will deploy.");
    const { command, risk } = action;
    const call = { callId: "1", toolName: "bash", args: { command }, risk };
    yield start({ ...call, pending: true });
    if (!(await context.confirm(call))) return yield text("Left alone.");
    effects.push(command);
    await action.work?.();
    yield end(call);
    yield text("Deployed.");
  }
  return { ...deployed(script, settings, options), action, effects };
}

const checkpointsIn = ({ store }) => store.list("memory/main", "checkpoints");
const ids = ({ bot }) => bot.messages.map(({ id }) => id);
const chatOf = ({ bot }, chat = "ann") => bot.read(chat).join("\n");
const ends = ["kill", "close"];

describe("a run that has made a checkpoint", () => {
  async function* writer(_request, context, clock) {
    if (context.resumed === undefined) {
      context.state.notes = ["kept"];
      yield text("One, ");
      await context.checkpoint({ step: "a-private-value" });
      context.state.notes.push("lost");
      yield text("two, thr");
      await forever();
    }
    await clock.sleep(5000);
    yield text("two, three.");
  }

  it.each(ends)("goes on in the same message after a %s, with each word once", async (how) => {
    const it = deployed(writer);
    const first = await it.start();
    const file = { ref: "file-bytes", name: "a.txt", mediaType: "text/plain" };
    await first.say("ann", "count", { files: [file], replyTo: { id: "0", text: "quoted" } });
    const before = ids(it);
    await first[how]();
    expect(chatOf(it)).not.toContain("Interrupted");
    const second = await it.start();
    expect(chatOf(it)).toContain("Restarting");
    await second.wait();

    expect([it.bot.read("ann"), ids(it)]).toEqual([["One, two, three."], before]);
    const [cut, again] = it.calls;
    expect(again.request).toEqual(cut.request);
    expect(again.request).toMatchObject({ attachments: [{ name: "a.txt" }], quoted: [{}] });
    expect(again.context).toMatchObject({
      runId: cut.context.runId,
      resumed: { step: "a-private-value" },
      state: { notes: ["kept"] },
    });
    expect([cut.context.willResume(), again.context.willResume()]).toEqual([true, false]);
    expect(it.bot.downloads).toHaveLength(1);
    expect(it.written.filter(({ value }) => value?.gathered)).toHaveLength(1);
    expect([await it.jobs(), await checkpointsIn(it)]).toEqual([[], []]);
    expect(JSON.stringify([first.log, second.log])).not.toContain("a-private-value");
    await second.say("ann", "next");
    expect(it.calls[2].request.history.map((turn) => turn.text)).toEqual([
      "count\n📎 a.txt",
      "One, two, three.",
    ]);
  });

  it("masks a secret that its checkpoint splits", async () => {
    const it = deployed(
      async function* (_request, context) {
        if (context.resumed) return yield text("-second-half.");
        yield text("It is first-half");
        await context.checkpoint(1);
        await forever();
      },
      {},
      { secrets: { key: "first-half-second-half" } },
    );
    const first = await it.start();
    await first.say("ann", "tell");
    await first.kill();
    await it.start();
    expect(it.bot.read("ann")).toEqual(["It is [key]."]);
  });

  it("sends each file once", async () => {
    const file = (name) => ({ type: "file", name, mediaType: "text/plain", data: btoa(name) });
    const it = deployed(async function* (_request, context) {
      if (!context.resumed) yield file("before.txt");
      await context.checkpoint(1);
      yield file(context.resumed ? "again.txt" : "cut-off.txt");
      if (!context.resumed) await forever();
    });
    const first = await it.start();
    await first.say("ann", "send");
    await first.kill();
    await it.start();
    expect(it.bot.messages.flatMap((sent) => sent.file ?? [])).toEqual(["before.txt", "again.txt"]);
  });

  it("hears again what was said to it since", async () => {
    const it = deployed(
      async function* (_request, context) {
        const heard = [];
        context.steering$.subscribe((word) => heard.push(word));
        if (context.resumed) return yield text(`Heard ${heard.join()}.`);
        await context.checkpoint(1);
        await forever();
      },
      { whenBusy: "steer" },
    );
    const first = await it.start();
    for (const words of ["go", "left"]) await first.say("ann", words);
    await first.kill();
    await it.start();
    expect(chatOf(it)).toContain("Heard left.");
  });

  it.each([
    ['onRestart is "mark"', { onRestart: "mark" }],
    ["its asker has been removed", { allowFrom: ["bob"] }],
  ])("is only marked if %s", async (_why, changed) => {
    const it = deployed(writer);
    const first = await it.start();
    await first.say("ann", "count");
    await first.kill();
    await it.start(changed);
    expect(it.bot.read("ann")).toEqual([expect.stringMatching(/^One, two, thr\s+⚠️ Interrupted$/)]);
    expect([it.calls.length, it.labels(), await checkpointsIn(it)]).toEqual([1, ["Retry"], []]);
  });

  it("is marked if its checkpoint is damaged", async () => {
    const it = deployed(writer);
    const first = await it.start();
    await first.say("ann", "count");
    await first.kill();
    const [{ key }] = await checkpointsIn(it);
    await it.store.write("memory/main", [{ op: "put", table: "checkpoints", key, value: 7 }]);
    await it.start();
    expect([it.calls.length, it.labels(), await checkpointsIn(it)]).toEqual([1, ["Retry"], []]);
  });

  it.each([
    ["at one place", () => 1, 4],
    ["though its checkpoint changes", (resumed = 0) => resumed + 1, 11],
  ])("is given up if it dies at each resumption, %s", async (_where, next, calls) => {
    const it = deployed(async function* (_request, context) {
      await context.checkpoint(next(context.resumed));
      yield text("Trying.");
      await forever();
    });
    let world = await it.start();
    await world.say("ann", "go");
    for (let n = 0; n < 12; n++) world = await world.kill().then(() => it.start());
    expect([it.calls.length, it.labels()]).toEqual([calls, ["Retry"]]);
  });

  it("keeps the checkpoint before one that is too large or not JSON", async () => {
    const it = deployed(async function* (_request, context) {
      if (context.resumed) return yield text(`From ${context.resumed}.`);
      for (const value of ["the first", "x".repeat(16e6), 1n]) await context.checkpoint(value);
      await forever();
    });
    const first = await it.start();
    await first.say("ann", "go");
    await first.kill();
    await it.start();
    expect(it.bot.read("ann")).toEqual(["From the first."]);
    expect(first.log.map(({ message }) => message).join()).toContain("passes the limit");
  });

  it("is not resumed after Stop", async () => {
    const it = deployed(writer);
    const first = await it.start();
    await first.say("ann", "count");
    await first.press("ann", "Stop");
    await first.kill();
    await it.start();
    expect(it.calls.map(({ context }) => context.willResume())).toEqual([false]);
    expect(await checkpointsIn(it)).toEqual([]);
  });
});

describe("an open approval", () => {
  /** Leaves one open, in a process that has ended. */
  async function leftOpen(it, how = "kill", before = async () => {}) {
    const first = await it.start();
    await first.say("ann", "deploy");
    await before(first);
    await first[how]();
    return first;
  }

  /** Leaves one approved, in a process that died before the agent could hear that. */
  function leftApproved(it, approver = "ann") {
    return leftOpen(it, "kill", async ({ press }) => {
      it.faults.write = (changes) =>
        changes.some(({ value }) => value?.inDoubt?.length) && forever();
      void press(approver, "Approve");
      await new Promise((resolve) => setImmediate(resolve));
      it.faults.write = undefined;
    });
  }

  it.each(ends)("keeps its message and buttons over a %s, and the queue behind it", async (how) => {
    const it = deployer();
    await leftOpen(it, how, ({ say }) => say("ann", "later"));
    const prompt = structuredClone(it.bot.messages.find(({ text }) => text.includes("deploy api")));
    const second = await it.start();
    expect(it.bot.messages).toContainEqual(prompt);
    expect(it.calls).toHaveLength(2);
    await second.press("ann", "Approve");
    expect(it.effects).toEqual(["deploy api"]);
    expect(chatOf(it)).toMatch(/^I will deploy\.\n.*deploy api.*Deployed\..*Echo: later$/s);
    expect(chatOf(it).match(/will deploy|deploy api/g)).toHaveLength(2);
  });

  it("keeps a first press on a risky call", async () => {
    const it = deployer();
    it.action.risk = "high";
    await leftOpen(it, "kill", ({ press }) => press("ann", "Approve"));
    await (await it.start()).press("ann", "Yes, run it");
    expect(it.effects).toEqual(["deploy api"]);
  });

  it("gives the agent a decision that it had not heard", async () => {
    const it = deployer();
    await leftApproved(it);
    expect(it.effects).toEqual([]);
    await it.start();
    expect([it.effects, it.bot.read("ann").at(-1)]).toEqual([
      ["deploy api"],
      expect.stringContaining("Deployed."),
    ]);
  });

  it("takes a press before the agent has asked again, and makes its grant then", async () => {
    const it = deployed(async function* (_request, context, clock) {
      await (context.resumed ? clock.sleep(20_000) : context.checkpoint(1));
      const call = { toolName: "deploy", risk: "low" };
      yield text(`${await context.confirm(call)} ${await context.confirm(call)}`);
    });
    await leftOpen(it);
    const second = await it.start();
    await second.press("ann", "Always allow");
    await second.kill();
    await (await it.start()).wait(20_000);
    expect(it.bot.read("ann")).toHaveLength(2);
    expect(chatOf(it)).toContain("true true");
  });

  it.each([
    ["open", leftOpen],
    ["approved", leftApproved],
  ])("is asked anew if the action changes in a secret, when it was %s", async (_state, leave) => {
    const it = deployer({}, { secrets: { a: "first-token-123", b: "other-token-456" } });
    it.action.command = "deploy first-token-123";
    await leave(it);
    const old = it.bot.messages.findLast(({ text }) => text.includes("bash"));
    const { data } = old.buttons.find(({ label }) => label === "Approve") ?? {};
    it.action.command = "deploy other-token-456";
    const second = await it.start();
    const press = { type: "press", id: "q", address: old.address, user: { id: "ann" } };
    if (data) await it.bot.intake.receive({ ...press, messageId: old.id, data });
    await second.wait();
    expect([it.effects, old.buttons.map(({ label }) => label)]).toEqual([
      [],
      expect.not.arrayContaining(["Approve"]),
    ]);
    await second.press("ann", "Approve");
    expect(it.effects).toEqual(["deploy other-token-456"]);
  });

  it.each([1, 2])("that process %i could not store decides no later one", async (processes) => {
    const effects = [];
    const it = deployed(async function* (_request, context, clock) {
      const args = { process: it.calls.length };
      await context.checkpoint(1);
      await clock.sleep(60_000);
      if (await context.confirm({ toolName: "deploy", args, risk: "low" })) effects.push(args);
      yield text("Done.");
    });
    let world = await it.start();
    await world.say("ann", "deploy");
    if (processes === 2) world = await world.kill().then(() => it.start());
    it.faults.write = () => Promise.reject(new Error("The disk is full"));
    await world.wait(60_000);
    const old = it.bot.messages.find(({ text }) => text.includes(`process: ${processes}`));
    await world.kill();
    it.faults.write = undefined;
    world = await it.start();
    await world.wait(60_000);

    const press = { type: "press", id: "q", address: old.address, user: { id: "ann" } };
    for (const { data } of old.buttons.filter(({ label }) => label !== "Details"))
      await it.bot.intake.receive({ ...press, messageId: old.id, data });
    await world.wait();
    expect([effects, old.buttons]).toEqual([[], []]);
    expect(it.bot.notes).toEqual(Array(3).fill(expect.stringContaining("no longer open")));

    // The new prompt's own button outlives a further restart.
    const { id, buttons } = it.bot.messages.findLast(({ text }) => text.includes("process: "));
    await world.kill();
    world = await it.start();
    await it.bot.intake.receive({ ...press, messageId: id, data: buttons[0].data });
    expect(it.bot.notes.at(-1)).toBeUndefined();
  });

  it('makes no grant at an old "Yes, run it"', async () => {
    const it = deployed(async function* (_request, context) {
      await context.checkpoint(1);
      const scope = { folder: "/app", command: "deploy" };
      yield text(`${await context.confirm({ toolName: "bash", scope })}`);
    });
    const { say, press, wait } = await it.start();
    await say("ann", "deploy");
    await press("ann", "Approve");
    const { id, address, buttons } = it.bot.messages.find(({ text }) => text.includes("bash"));
    const { data } = buttons.find(({ label }) => label === "Yes, run it");
    for (const label of ["Cancel", "Always allow"]) await press("ann", label);
    const user = { id: "ann" };
    await it.bot.intake.receive({ type: "press", id: "q", address, user, messageId: id, data });
    await wait();
    expect(it.bot.notes.at(-1)).toContain("no longer open");
    expect(it.labels()).toContain("Cancel");
  });

  it("is asked anew if whoever approved has been removed", async () => {
    const it = deployer({ approvers: ["bob", "ann"] });
    await leftApproved(it, "bob");
    const second = await it.start({ approvers: ["ann"] });
    expect(it.effects).toEqual([]);
    await second.press("ann", "Approve");
    expect(it.effects).toEqual(["deploy api"]);
  });

  it.each([
    ["open", leftOpen],
    ["approved", leftApproved],
  ])("expires at its own deadline, when it was %s", async (_state, leave) => {
    const it = deployer();
    await (await leave(it)).wait(600_000);
    await it.start();
    expect([it.effects, chatOf(it)]).toEqual([
      [],
      expect.stringMatching(/not answered in time.*Left alone/s),
    ]);
  });

  it("is withdrawn if the agent does not ask again", async () => {
    const it = deployed(async function* (_request, context) {
      if (context.resumed) await forever();
      await context.checkpoint(1);
      yield text(`${await context.confirm({ toolName: "deploy" })}`);
    });
    await leftOpen(it);
    await (await it.start()).wait(60_000);
    expect(it.labels()).toEqual(["Stop"]);
  });

  it("holds the call back while the store cannot take the decision", async () => {
    const it = deployer();
    const { say, press, wait } = await it.start();
    await say("ann", "deploy");
    it.faults.write = () => Promise.reject(new Error("The disk is full"));
    await press("ann", "Approve");
    expect(it.effects).toEqual([]);
    it.faults.write = undefined;
    await wait();
    expect(it.effects).toEqual(["deploy api"]);
  });

  it("waits for longer than records are kept, at about a write an hour", async () => {
    const it = deployer({ approvalTimeoutMs: 240 * HOUR_MS, stallTimeoutMs: 24 * HOUR_MS });
    let writes = 0;
    await leftOpen(it, "kill", async ({ wait }) => {
      await wait(2 * HOUR_MS);
      it.faults.chat = () => (writes += 1);
      await wait(200 * HOUR_MS);
    });
    expect(writes).toBeLessThanOrEqual(200);
    await (await it.start()).press("ann", "Approve");
    expect(it.effects).toEqual(["deploy api"]);
  });

  it("is not flushed until the store has taken its checkpoint", async () => {
    const flushed = [];
    const it = deployed(async function* (_request, context) {
      it.faults.write = () => Promise.reject(new Error("The disk is full"));
      await context.checkpoint("posting");
      flushed.push(await context.flush());
      yield text("Posted.");
    });
    const { say, wait } = await it.start();
    await say("ann", "post");
    expect(flushed).toEqual([]);
    it.faults.write = undefined;
    await wait();
    expect(flushed).toEqual([true]);
  });

  it.each([
    [false, ["Echo: hi"]],
    [true, [expect.stringContaining("busy")]],
  ])("frees its run's place, unless it shares a folder: %s", async (sharesFolder, seen) => {
    const it = deployer({}, { maxConcurrentRuns: 1, sharesFolder });
    const { say } = await it.start();
    await say("ann", "deploy");
    await say("bob", "hi");
    expect(it.bot.read("bob")).toEqual(seen);
  });

  it("waits for a place again before its call runs", async () => {
    const it = deployer({}, { maxConcurrentRuns: 1 });
    const { say, press, wait, clock } = await it.start();
    it.action.work = () => clock.sleep(60_000);
    for (const user of ["ann", "bob"]) await say(user, "deploy");
    for (const user of ["bob", "ann"]) await press(user, "Approve");
    expect(it.effects).toHaveLength(1);
    await wait(60_000);
    expect(it.effects).toHaveLength(2);
  });

  it("offers Ask again once it has expired, if the agent can go on", async () => {
    const it = deployer();
    it.action.checkpoint = { canContinue: true };
    await leftOpen(it, "close", ({ wait }) => wait(600_000));
    await (await it.start()).press("ann", "Ask again");
    expect(it.calls[1].context).toMatchObject({
      resumed: "asking",
      continued: { reason: "expired", inDoubt: [], expired: [{ callId: "1", toolName: "bash" }] },
    });
    expect([it.labels().includes("Ask again"), await checkpointsIn(it)]).toEqual([false, []]);
  });
});

it("keeps a question open, and takes its typed answer", async () => {
  const it = deployed(async function* (_request, context) {
    await context.checkpoint(1);
    yield text(`${await context.ask("Which colour?")} ${await context.ask("Which size?")}`);
  });
  const first = await it.start();
  for (const words of ["buy", "red"]) await first.say("ann", words);
  await first.kill();
  await (await it.start()).say("ann", "small");
  expect(it.bot.read("ann")).toEqual([
    expect.stringContaining("Which colour?"),
    expect.stringContaining("Which size?"),
    "red small",
  ]);
});

describe("a call that was cut off", () => {
  const hanging = (fields, options) =>
    deployed(async function* (_request, context) {
      if (context.resumed) return yield text("Went on.");
      yield start({ callId: "1", toolName: "write_file", args: { path: "a.txt" }, ...fields });
      // It is no less in doubt for having begun before the checkpoint.
      await context.checkpoint(1, options);
      await forever();
    });

  async function cutOff(it, how = "kill") {
    const first = await it.start();
    await first.say("ann", "go");
    await first[how]();
    return it.start();
  }

  it.each(ends)("is named after a %s, and waits for a person", async (how) => {
    const it = hanging();
    await cutOff(it, how);
    expect(chatOf(it)).toMatch(/⚠️ Interrupted\s+❔ write_file: a\.txt may have run/);
    expect([it.calls.length, it.labels(), await checkpointsIn(it)]).toEqual([1, ["Retry"], []]);
  });

  it.each([
    ["is repeatable", { repeatable: true }],
    ["is pending", { pending: true }],
    ["goes on elsewhere", {}, { onRestart: "reattach" }],
  ])("holds nothing up if it %s", async (_why, fields, options) => {
    const it = hanging(fields, options);
    await cutOff(it);
    expect(chatOf(it)).toContain("Went on.");
  });

  it.each([
    ["kill", { canContinue: true }],
    ["kill", { onRestart: "wait" }],
    ["close", { onRestart: "wait" }],
  ])("is told to the agent at Continue, after a %s with %j", async (how, options) => {
    const it = hanging({}, options);
    await (await cutOff(it, how)).kill();
    const third = await it.start();
    expect([it.calls.length, it.labels()]).toEqual([1, ["Continue"]]);
    await third.press("ann", "Continue");
    expect(it.calls[1].context.continued).toEqual({
      reason: "interrupted",
      inDoubt: [{ callId: "1", toolName: "write_file", args: { path: "a.txt" } }],
      expired: [],
    });
    expect([it.bot.read("ann").at(-1), await checkpointsIn(it)]).toEqual(["Went on.", []]);
  });
});

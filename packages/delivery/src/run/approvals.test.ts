import { describe, expect, it } from "vitest";
import { ANN, BOB, everShown, labels, shown, texts, world } from "../testing/world.ts";

const DEPLOY = { callId: "c1", toolName: "deploy", args: { to: "staging" }, risk: "medium" };
const NOT_YOURS = "That is not yours to decide.";
const NOT_OPEN = "This is no longer open.";

/** An agent that asks about each call in turn, and answers with what it was told. */
const asksAbout = (...calls) =>
  async function* (_, { confirm }) {
    const told = [];
    for (const call of calls) told.push((await confirm({ ...DEPLOY, ...call })) ? "yes" : "no");
    yield { type: "text_delta", text: `Told ${told.join(", ")}` };
  };

/** Ann asks in the group, and the chat has had time to show the first prompt. */
async function asked(agent, options, settings, platform) {
  const stage = world(settings, platform);
  const { group, clock, live } = stage;
  const run = stage.ask(group, agent, options);
  await clock.advance(5000);
  /** Presses a button, and waits for the chat. Resolves to the private note, if any. */
  async function press(label, from = ANN) {
    const { note } = await stage.press(group, label, { from });
    await clock.advance(10_000);
    return note;
  }
  /** Sends data from a client that shows a button which the chat does not. */
  async function send(data, user = ANN) {
    const sent = { type: "press", id: "p", address: group.address, user, messageId: "1", data };
    live.handle(sent);
    await clock.advance(10_000);
    return sent.note;
  }
  const dataOf = (label) =>
    group.messages.flatMap((it) => it.buttons).find((it) => it.label === label).data;
  const answer = async () => (await run.done()).text;
  return { ...stage, run, press, send, dataOf, answer };
}

describe("an approval", () => {
  it.for([
    ["Approve", "✅ deploy (to: staging) · approved by Ann", "Told yes"],
    ["Deny", "🚫 deploy (to: staging) · denied by Ann", "Told no"],
  ])("shows its action, and %s settles it", async ([label, receipt, told]) => {
    const { group, press, answer, clock } = await asked(asksAbout({}));
    expect(shown(group)).toMatch(/Approval needed: deploy 🟡 medium\nto: staging/);
    expect(labels(group)).toEqual(expect.arrayContaining(["Approve", "Always allow", "Deny"]));
    expect(await press(label)).toBeUndefined();
    expect(await answer()).toBe(told);
    expect(shown(group)).toContain(receipt);
    expect([labels(group), clock.pending]).toEqual([[], 0]);
  });

  it("keeps its first decision when a second press comes", async () => {
    const { press, send, dataOf, answer, group } = await asked(asksAbout({}, { callId: "c2" }));
    const approveFirst = dataOf("Approve");
    await press("Deny");
    expect(await send(approveFirst)).toBe(NOT_OPEN);
    expect(shown(group)).not.toContain("approved");
    await press("Deny");
    expect(await answer()).toBe("Told no, no");
  });

  it("is denied when its time is up, and not before", async () => {
    const settings = { approvalTimeoutMs: 60_000 };
    const { group, clock, send, dataOf, answer } = await asked(asksAbout({}), {}, settings);
    const approve = dataOf("Approve");
    await clock.advance(54_999);
    expect(labels(group)).toContain("Approve");
    await clock.advance(5000);
    expect(shown(group)).toContain("· not answered in time, so denied");
    expect(await send(approve)).toBe(NOT_OPEN);
    expect(await answer()).toBe("Told no");
  });

  it("is settled apart from another that is open beside it", async () => {
    const { press, answer } = await asked(async function* (_, { confirm }) {
      const told = await Promise.all([confirm(DEPLOY), confirm({ ...DEPLOY, callId: "c2" })]);
      yield { type: "text_delta", text: told.join() };
    });
    await press("Approve");
    await press("Deny");
    expect(await answer()).toBe("false,true");
  });

  it("is not replaced by another action under the same callId", async () => {
    const { group, press, answer } = await asked(async function* (_, { confirm }) {
      const swapped = { ...DEPLOY, args: { to: "production" } };
      const told = await Promise.all([confirm(DEPLOY), confirm(swapped)]);
      yield { type: "text_delta", text: told.join() };
    });
    await press("Approve");
    expect(await answer()).toBe("true,false");
    expect(everShown(group)).not.toContain("production");
  });

  it("shows the arguments as they were when it was asked", async () => {
    const { group } = await asked(async function* (_, { confirm }) {
      const args = { to: "staging" };
      const told = confirm({ ...DEPLOY, args });
      args.to = "production";
      yield { type: "text_delta", text: String(await told) };
    });
    expect(shown(group)).toContain("staging");
    expect(everShown(group)).not.toContain("production");
  });

  it.for([
    ["whose arguments are not JSON", { args: { count: 1n } }],
    ["that names no tool", { toolName: undefined }],
  ])("%s is denied unasked", async ([, call]) => {
    const { group, answer } = await asked(asksAbout(call));
    expect(await answer()).toBe("Told no");
    expect(everShown(group)).not.toContain("Approval needed");
  });

  it("is denied at once if the chat refuses to show it", async () => {
    const { platform, dm, ask, clock } = world();
    const isPrompt = (call) => call.text.includes("Approval needed");
    platform.inject({ method: "send", when: isPrompt, times: Infinity }, { type: "forbidden" });
    const { text } = await clock.until(ask(dm, asksAbout({})).result, 60_000);
    expect(text).toBe("Told no");
  });

  it("without a callId is a call of its own, which ends once it is approved", async () => {
    const { press, run } = await asked(asksAbout({ callId: undefined }));
    await press("Approve");
    const { entries } = (await run.ended).state;
    expect(entries.find((it) => it.kind === "tool")).toMatchObject({ status: "success" });
  });

  it("is withdrawn by Stop, and the agent hears a denial", async () => {
    const heard = [];
    const { group, run } = await asked(async function* (_, { confirm, replies$ }) {
      replies$.subscribe({
        next: (it) => heard.push(it.decision),
        complete: () => heard.push("|"),
      });
      heard.push(await confirm(DEPLOY), await confirm({ ...DEPLOY, callId: "c2" }));
      yield { type: "text_delta", text: "Too late" };
    });
    run.stop();
    await run.done();
    expect(heard).toEqual(["deny", "|", false, false]);
    expect(shown(group)).toContain("· withdrawn");
    expect(labels(group)).toEqual([]);
  });

  it("lets nothing run if Stop comes right behind Approve", async () => {
    let isAllowed;
    const { group, live, run, dataOf } = await asked(async function* (_, { confirm }) {
      isAllowed = await confirm(DEPLOY);
      yield { type: "text_delta", text: "Deployed" };
    });
    const { address } = group;
    live.handle({ type: "press", id: "p", address, user: ANN, data: dataOf("Approve") });
    run.stop();
    await run.done();
    expect(isAllowed).toBe(false);
  });
});

describe("who decides", () => {
  it("is the asker, when no approvers are named", async () => {
    const { press, answer } = await asked(asksAbout({}));
    expect(await press("Deny", BOB)).toBe(NOT_YOURS);
    await press("Approve");
    expect(await answer()).toBe("Told yes");
  });

  it("is an approver and not the asker, when some are named", async () => {
    const { group, press, answer } = await asked(asksAbout({}), { approvers: [BOB.id] });
    expect(await press("Approve", ANN)).toBe(NOT_YOURS);
    expect(await press("Approve", { id: "1003", name: "Bob" })).toBe(NOT_YOURS);
    await press("Deny", BOB);
    expect(await answer()).toBe("Told no");
    expect(shown(group)).toContain("denied by Bob");
  });

  it.for([
    ["the list of approvers is empty", { approvers: [] }],
    ["nobody asked", { request: {} }],
  ])("is nobody when %s, so the call is denied at once", async ([, options]) => {
    const { group } = await asked(asksAbout({}), options, {}, { limits: () => [] });
    expect(shown(group)).toContain("· denied, as no approver could be asked");
    expect(texts(group).at(-1)).toBe("Told no");
  });

  const request = { type: "approval_request", ...DEPLOY };
  const selfApproval = { type: "approval_resolved", callId: "c1", decision: "allow", by: "Eve" };

  it("is never the agent itself", async () => {
    const { group, logs } = await asked([request, selfApproval, Infinity]);
    expect(labels(group)).toContain("Approve");
    expect(logs.at(-1).message).toBe("Skipped an event: only a person can settle an approval");
  });

  it("is whoever a recording says", async () => {
    const { group } = await asked([request, selfApproval, Infinity], { recorded: true });
    expect(shown(group)).toContain("approved by Eve");
  });

  it("is told to an agent that asked by an event", async () => {
    const replies = [];
    const { press } = await asked(async function* (_, { replies$ }) {
      replies$.subscribe((reply) => replies.push(reply));
      yield request;
      await new Promise(() => {});
    });
    await press("Approve");
    expect(replies).toEqual([{ ...selfApproval, by: "Ann" }]);
  });
});

describe("a risky call", () => {
  it.for(["high", "critical", undefined])(
    "takes a second press when its risk is %s",
    async (risk) => {
      const { group, press, answer } = await asked(asksAbout({ risk }));
      expect(labels(group)).not.toContain("Always allow");
      await press("Approve");
      expect(shown(group)).toContain("⚠️ This is risky. Run it?");
      await press("Yes, run it");
      expect(await answer()).toBe("Told yes");
    },
  );

  it("is not run by a double tap on Approve", async () => {
    const { group, send, dataOf } = await asked(asksAbout({ risk: "high" }));
    const approve = dataOf("Approve");
    await send(approve);
    await send(approve);
    expect(labels(group)).toContain("Yes, run it");
  });

  it("goes back to its first step on Cancel", async () => {
    const { group, press, send, dataOf } = await asked(asksAbout({ risk: "high" }));
    await press("Approve");
    const confirm = dataOf("Yes, run it");
    await press("Cancel");
    expect(await send(confirm)).toBe(NOT_OPEN);
    expect(labels(group)).toContain("Approve");
  });

  it("cannot be always allowed", async () => {
    const { group, send, dataOf } = await asked(asksAbout({ risk: "high" }));
    expect(await send(dataOf("Approve").replace(":approve:", ":always:"))).toBe(NOT_OPEN);
    expect(labels(group)).toContain("Approve");
  });
});

describe("Always allow", () => {
  it("covers later calls of that tool, but no other tool and no risky call", async () => {
    const calls = [{}, { callId: "c2" }, { callId: "c3", toolName: "erase" }];
    const agent = asksAbout(...calls, { callId: "c4", risk: undefined });
    const { press, answer } = await asked(agent);
    for (const label of ["Always allow", "Deny", "Deny"]) await press(label);
    expect(await answer()).toBe("Told yes, yes, no, no");
  });

  it.for([
    ["grants", () => ({ grants: [] })],
    ["alwaysAllowed", () => ({ alwaysAllowed: new Set() })],
  ])("lasts into the next run through %s, while somebody may approve", async ([, memory]) => {
    const options = memory();
    const { press, ask, dm } = await asked(asksAbout({}), options);
    await press("Always allow");
    expect((await ask(dm, asksAbout({}), options).done()).text).toBe("Told yes");
    expect(everShown(dm)).not.toContain("Approval needed");
    const unapproved = ask(dm, asksAbout({}), { ...options, approvers: [] });
    expect((await unapproved.done()).text).toBe("Told no");
  });

  it("is told to an agent that asks by an event, but allows nothing once the run is stopped", async () => {
    const heard = [];
    const agent = async function* (_, { confirm, replies$, signal }) {
      replies$.subscribe(({ callId, decision }) => heard.push(`${callId} ${decision}`));
      signal.addEventListener("abort", () => void confirm({ ...DEPLOY, callId: "c2" }));
      yield { type: "approval_request", ...DEPLOY };
      await new Promise(() => {});
    };
    const { press } = await asked(agent, { alwaysAllowed: new Set(["deploy"]) });
    await press("Stop");
    expect(heard).toEqual(["c1 allow_always", "c2 deny"]);
  });

  it("covers a sub-agent that is started again, and no sub-agent of another name", async () => {
    const names = { s1: "helper", s2: "helper", s3: "stranger" };
    const { press, answer } = await asked(async function* (request, context) {
      const calls = [];
      for (const [agentId, name] of Object.entries(names)) {
        yield { type: "subagent_start", agentId, name };
        calls.push({ callId: `call-of-${agentId}`, agentId });
      }
      yield* asksAbout(...calls)(request, context);
    });
    await press("Always allow");
    await press("Deny");
    expect(await answer()).toBe("Told yes, yes, no");
  });

  describe("with a scope", () => {
    const shell = (callId, command, more) => ({
      callId,
      toolName: "bash",
      risk: "high",
      args: { command },
      scope: { folder: "/shop", command },
      ...more,
    });
    const edit = (callId, more) => ({
      callId,
      toolName: "edit",
      scope: { folder: "/shop" },
      ...more,
    });

    it("takes a fix with two tests, two edits and a status in five presses", async () => {
      const [test, status] = ["node test.js", "git status --short"];
      const agent = asksAbout(
        shell("1", test),
        edit("2"),
        edit("3"),
        shell("4", test),
        shell("5", status),
      );
      const { group, press, answer } = await asked(agent);
      expect(shown(group)).toContain("Always allow covers: exactly “node test.js” in /shop");
      for (const label of [
        "Always allow",
        "Yes, always",
        "Always allow",
        "Approve",
        "Yes, run it",
      ]) {
        await press(label);
      }
      expect(await answer()).toBe("Told yes, yes, yes, yes, yes");
    });

    it("covers no other line or folder, and nothing critical", async () => {
      const alwaysAllowed = new Set();
      const others = [
        shell("2", "make all"),
        shell("3", "make", { scope: { folder: "/other", command: "make" } }),
        shell("4", "make", { risk: "critical" }),
        shell("5", "make", { scope: undefined, risk: "low" }),
      ];
      const { press, answer } = await asked(asksAbout(shell("1", "make"), ...others), {
        alwaysAllowed,
      });
      for (const label of ["Always allow", "Yes, always", ...others.map(() => "Deny")])
        await press(label);
      expect(await answer()).toBe("Told yes, no, no, no, no");
      expect([...alwaysAllowed]).toEqual([]);
    });

    it("grants nothing until the second press, or after Cancel", async () => {
      const grants = [];
      const { press, send, dataOf, answer } = await asked(asksAbout(shell("1", "make")), {
        grants,
      });
      const always = dataOf("Always allow");
      await send(always);
      await send(always);
      for (const label of ["Cancel", "Approve", "Yes, run it"]) await press(label);
      expect(await answer()).toBe("Told yes");
      expect(grants).toEqual([]);
    });

    it("keeps a secret in the command out of the chat, and still knows the line", async () => {
      const command = `${"x".repeat(145)} hunter2-hunter2-hunter2`;
      const agent = asksAbout(shell("1", command), shell("2", command));
      const { group, press, answer } = await asked(
        agent,
        {},
        { secrets: { KEY: "hunter2-hunter2-hunter2" } },
      );
      for (const label of ["Always allow", "Yes, always"]) await press(label);
      expect(await answer()).toBe("Told yes, yes");
      expect(everShown(group)).not.toContain("hunter2");
    });

    it("lets a stored grant without one cover only what is below high risk", async () => {
      const grants = ["edit", "bash"].map((tool) => ({ tool, by: ANN.id }));
      const agent = asksAbout(
        edit("1"),
        edit("2", { risk: "high" }),
        edit("3", { once: true }),
        shell("4", "make"),
      );
      const { group, press, answer } = await asked(agent, { grants });
      expect(labels(group)).not.toContain("Always allow");
      for (const label of ["Deny", "Deny", "Deny"]) await press(label);
      expect(await answer()).toBe("Told yes, no, no, no");
    });
  });

  it("lapses when its giver is no longer an approver", async () => {
    const grants = [];
    const { press, ask, dm, clock } = await asked(asksAbout({}), { grants });
    await press("Always allow");
    ask(dm, asksAbout({}), { grants, approvers: [BOB.id] });
    await clock.advance(5000);
    expect(labels(dm)).toContain("Approve");
  });

  it("does not pass from an agent to a sub-agent's tool of the same name", async () => {
    const calls = [{}, { callId: "c2", agentId: "s1" }];
    const agent = async function* (request, context) {
      yield { type: "subagent_start", agentId: "s1", name: "helper" };
      yield* asksAbout(...calls)(request, context);
    };
    const { press, answer } = await asked(agent, { alwaysAllowed: new Set() });
    await press("Always allow");
    await press("Deny");
    expect(await answer()).toBe("Told yes, no");
  });
});

describe("where there are no buttons", () => {
  async function typed(call) {
    const stage = await asked(asksAbout(call), {}, {}, { capabilities: { buttons: false } });
    const [, code] = /\/approve (\w+)/.exec(shown(stage.group));
    return { ...stage, code };
  }

  it.for([
    ["allow", "Told yes"],
    ["deny", "Told no"],
  ])("the code, however it is typed, can %s the call once", async ([decision, told]) => {
    const { run, code, answer } = await typed({});
    expect(run.decide("wrong1", decision, ANN)).toBe("not-open");
    expect(run.decide(code, decision, BOB)).toBe("not-yours");
    expect(run.decide(` ${code.toUpperCase()} `, decision, ANN)).toBe("accepted");
    expect(run.decide(code, "allow", ANN)).toBe("not-open");
    expect(await answer()).toBe(told);
  });

  it("a risky call takes the code twice", async () => {
    const { run, code, answer, clock, group } = await typed({ risk: "high" });
    run.decide(code, "allow", ANN);
    await clock.advance(10_000);
    expect(shown(group)).toContain("This is risky");
    run.decide(code, "allow", ANN);
    expect(await answer()).toBe("Told yes");
  });
});

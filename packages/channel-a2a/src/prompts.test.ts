import { describe, expect, it, vi } from "vitest";
import { answerIn, call, say, serve, statuses, wordsOf } from "./testing/served.ts";

const URN = "urn:underway:events:1";
const extended = { serviceParameters: { "A2A-Extensions": URN } };
const command = `rm -rf ${"build/".repeat(1000)}end`;

const guarded = (risk) =>
  async function* (_, context) {
    const allowed = await context.confirm({
      callId: "1",
      toolName: "bash",
      args: { command },
      risk,
    });
    if (allowed) yield { type: "tool_execution_end", callId: "1" };
    yield say(allowed ? "Ran." : "Left alone.");
  };

async function* twice(_, context) {
  const first = await context.confirm({ toolName: "first", risk: "low" });
  yield say(`${first} ${await context.confirm({ toolName: "second", risk: "low" })}`);
}

const carried = (updates) => updates.flatMap((it) => it.statusUpdate?.metadata[URN] ?? []);
const eventsIn = (updates) => carried(updates).flatMap(({ events }) => events);
const replying = (task, ...replies) => ({
  taskId: task.id,
  parts: [],
  metadata: { [URN]: { replies } },
});

describe("a prompt", () => {
  it("shows the whole action and what to send, and asks again after anything else", async () => {
    const { send, talk } = await serve(guarded("low"));
    const task = await send("Clean");
    expect(wordsOf(task)).toContain(command);
    expect(wordsOf(task)).toMatch(
      /^input_required: 🔐 Approval needed: bash.*Reply with your answer\.\n• Approve\n• Always allow\n• Deny$/s,
    );
    expect(wordsOf(await send("do not approve", { taskId: task.id }))).toBe(wordsOf(task));
    expect(answerIn(await talk("approve", { taskId: task.id }))).toBe("Ran.");
  });

  it.each([
    [["Approve", "Approve", "Yes, run it"], "Ran."],
    [["Yes, run it", "Always allow", "Deny"], "Left alone."],
    [["Approve", "Cancel", "Yes, run it", "Approve", "deny"], "Left alone."],
  ])("takes two different replies to a risky call: %j", async (replies, answer) => {
    const { send } = await serve(guarded("high"));
    let task = await send("Clean");
    for (const reply of replies) {
      expect(wordsOf(task)).toMatch(/^input_required/);
      task = await send(reply, { taskId: task.id });
    }
    expect(answerIn([{ task }])).toBe(answer);
  });

  it("takes two replies to always allow a command, which then runs unasked", async () => {
    const make = { toolName: "bash", scope: { folder: "/shop", command: "make" } };
    const { send } = await serve(async function* (_, { confirm }) {
      yield say(`${await confirm(make)} ${await confirm(make)}`);
    });
    const reply = { taskId: (await send("Build")).id };
    expect(wordsOf(await send("Always allow", reply))).toMatch(
      /“make” in \/shop.*• Yes, always$/ms,
    );
    expect(answerIn([{ task: await send("Yes, always", reply) }])).toBe("true true");
  });

  it("is not approved by a resent reply to the one before it", async () => {
    const { send } = await serve(twice);
    const reply = { taskId: (await send("Go")).id, messageId: "same" };
    await send("Approve", reply);
    expect(wordsOf(await send("Approve", reply))).toMatch(
      /^input_required: 🔐 Approval needed: second/,
    );
  });

  it("lists a question's options, and is not answered by another task", async () => {
    const { send, get } = await serve(async function* ({ text }, context) {
      yield say(text === "Ask" ? await context.ask({ text: "Size?", options: ["S", "M"] }) : text);
    });
    const task = await send("Ask");
    expect(wordsOf(task)).toBe("input_required: ❓ Size?\nReply with your answer.\n• S\n• M");
    const other = await send("Other", { contextId: task.contextId }, { returnImmediately: true });
    expect(answerIn([{ task: await send("XL", { taskId: task.id }) }])).toBe("XL");
    await vi.waitFor(async () => expect(answerIn([{ task: await get(other.id) }])).toBe("Other"));
  });

  it("expires, or is cancelled, with nobody listening", async () => {
    const brief = await serve(guarded("low"), { approvalTimeoutMs: 1 });
    const { id } = await brief.send("Clean");
    await vi.waitFor(async () =>
      expect(answerIn([{ task: await brief.get(id) }])).toBe("Left alone."),
    );

    const { send, get, client } = await serve(guarded("low"));
    const task = await send("Clean");
    await client.cancelTask({ id: task.id });
    expect(wordsOf(await get(task.id))).toBe("canceled: ⏹️ Stopped");
  });

  it("is not the client's to decide when others are the approvers", async () => {
    const { send } = await serve(guarded("low"), { approvers: [1234] });
    await expect(send("Approve", { taskId: (await send("Clean")).id })).rejects.toThrow(
      /not yours/,
    );
  });
});

describe("the extension", () => {
  it("carries the run in order, past the exit gate, with its error reduced to a kind", async () => {
    const { talk, get } = await serve(async function* () {
      yield say("<think>private</think>Looking.");
      yield* call("1", "grep", { password: "hunter22" });
      yield say("Found.");
      yield {
        type: "run_end",
        outcome: "failed",
        error: { kind: "timeout", message: "internal host" },
      };
    });
    const updates = await talk("Go", {}, extended);
    const events = [
      { type: "text_delta", text: "Looking." },
      { type: "tool_execution_start", args: { password: "[redacted]" } },
      { type: "tool_execution_end", status: "success" },
      { type: "text_delta", text: "Found." },
    ];
    const end = {
      type: "run_end",
      outcome: "failed",
      error: { kind: "timeout", message: "timeout" },
    };
    expect(eventsIn(updates)).toMatchObject(events);
    expect(carried(updates).at(-1).end).toMatchObject(end);
    expect(statuses(updates)).toContain("working");
    expect((await get(updates[0].task.id, extended)).metadata[URN]).toMatchObject({ events, end });
    expect(JSON.stringify(updates)).not.toMatch(/private|hunter22|internal host/);
  });

  it("settles a risky call with one reply", async () => {
    const { talk } = await serve(guarded("critical"));
    const asked = await talk("Clean", {}, extended);
    expect(eventsIn(asked).at(-1)).toMatchObject({ type: "approval_request", args: { command } });
    const [{ task }] = asked;
    await expect(talk("", replying(task, say("no")), extended)).rejects.toThrow(/Invalid urn/);

    const allow = { type: "approval_resolved", callId: "1", decision: "allow" };
    const updates = await talk("", replying(task, allow), extended);
    expect(eventsIn(updates).map(({ type }) => type)).toEqual(["tool_execution_end", "text_delta"]);
    expect(statuses(updates).at(-1)).toBe("completed");
  });

  it("gives each of two open questions its own answer", async () => {
    const { talk } = await serve(async function* (_, context) {
      const asked = ["a", "b"].map((questionId) => context.ask({ questionId, text: questionId }));
      yield say((await Promise.all(asked)).join());
    });
    const answer = (questionId) => ({
      type: "question_answered",
      questionId,
      answer: `${questionId}!`,
    });
    const [{ task }] = await talk("Go", {}, extended);
    await talk("", replying(task, answer("b")), extended);
    expect(answerIn(await talk("", replying(task, answer("a")), extended))).toBe("a!,b!");
  });
});

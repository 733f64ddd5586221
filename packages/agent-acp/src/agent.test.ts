import { describe, expect, it, onTestFinished, vi } from "vitest";
import { MAX_IDLE_CHILDREN } from "./limits.ts";
import { isRunning, start } from "./testing/harness.ts";

const PID = "say(String(process.pid));";
const HEARD = "say(JSON.stringify(heard));";
const HANG = "await new Promise(() => {});";
const LOADS = { env: { CAPABILITIES: '{"loadSession":true}' } };
const request = { history: [{ role: "user", text: "I am Ada" }] };
const expectGone = (pid) => expect.poll(() => isRunning(pid), { timeout: 30_000 }).toBe(false);

describe("a conversation", () => {
  it("keeps its child until its state is cleared", async () => {
    const { run } = start();
    const state = {};
    const { answer: pid } = await run(PID, { state });
    expect((await run(PID, { state })).answer).toBe(pid);
    expect((await run(HEARD, { state, request })).answer).not.toContain("Ada");
    expect((await run(PID, { state: {} })).answer).not.toBe(pid);
    await expectGone(pid);
  });

  it("loads its session without showing the replay", async () => {
    const state = { acpSessionId: "old" };
    const { answer } = await start(LOADS).run(HEARD, { state, request });
    expect(answer).not.toMatch(/old answer|Ada/);
    expect(JSON.parse(answer)).toHaveLength(1);
    expect(state.acpSessionId).toBe("old");
  });

  it.each([LOADS, {}])("gives a fresh session the history (%j)", async (options) => {
    const state = { acpSessionId: "gone" };
    const { answer } = await start(options).run(HEARD, { state, request });
    expect(answer).toContain("> I am Ada");
    expect(state.acpSessionId).toMatch(/^session-/);
  });

  it("gets over a session that kills the agent", async () => {
    const { run } = start(LOADS);
    const state = { acpSessionId: "poison" };
    expect((await run("", { state })).end.error.kind).toBe("crashed");
    expect((await run(HEARD, { state, request })).answer).toContain("Ada");
  });
});

describe("a turn that is cut off", () => {
  it("has stored its session, and waits for a person", async () => {
    const state = {};
    const stored = [];
    const checkpoint = async (_, options) => void stored.push([{ ...state }, options]);
    const { answer: pid } = await start().run(PID, { state, context: { checkpoint } });
    expect(stored).toEqual([[{ acpSessionId: `session-${pid}` }, { onRestart: "wait" }]]);
  });

  const call = { callId: "1", toolName: "bash", args: { command: "npm publish" } };
  it.each([
    [
      { reason: "interrupted", inDoubt: [call], expired: [] },
      /cut off.*may have run.*npm publish/s,
    ],
    [{ reason: "expired", inDoubt: [], expired: [call] }, /did not run.*npm publish/s],
  ])("goes on in its session, which is told of %j", async (continued, words) => {
    const { run } = start({ env: { ...LOADS.env, ON_PLAIN_PROMPT: HEARD } });
    const state = { acpSessionId: "old" };
    const context = { resumed: "prompted", continued };
    const { answer } = await run("", { state, context, request: { text: "Release it" } });
    const [[{ text }]] = JSON.parse(answer);
    expect([text.split("\n")[0], state.acpSessionId]).toEqual(["Release it", "old"]);
    expect(text).toMatch(words);
  });

  it("is never prompted again by itself", async () => {
    const { answer, end } = await start().run(PID, { context: { resumed: {} } });
    expect([answer, end.outcome]).toEqual(["", "interrupted"]);
  });
});

describe("children", () => {
  it("are ended when there are too many, and when idle for long", async () => {
    const { run, clock } = start();
    const pids = [];
    for (let id = 0; id <= MAX_IDLE_CHILDREN; id++) {
      pids.push((await run(PID, { request: { conversationId: String(id) } })).answer);
    }
    await expectGone(pids.shift());
    expect(pids.filter(isRunning)).toHaveLength(MAX_IDLE_CHILDREN);
    clock.flush();
    await Promise.all(pids.map(expectGone));
  });

  it("are killed if they ignore Stop, before the next run starts", async () => {
    const { run, clock } = start();
    const state = {};
    const { answer: pid, end } = await run(PID + HANG, { state, onEvent: (_, stop) => stop() });
    expect(end.outcome).toBe("stopped");
    const next = run(`try { process.kill(${pid}, 0) } catch { say("Alone.") }`, { state });
    clock.flush();
    expect((await next).answer).toBe("Alone.");
  });

  it("are ended by close, which interrupts a run", async () => {
    const { run, agent } = start();
    const { answer: pid, end } = await run(PID + HANG, { onEvent: () => agent.close() });
    expect(end.outcome).toBe("interrupted");
    await expectGone(pid);
  });
});

describe("a bad ending", () => {
  it.each([
    ['return { stopReason: "max_tokens" }', "limit"],
    ['return { stopReason: "max_turn_requests" }', "limit"],
    ['return { stopReason: "refusal" }', "provider"],
    ['return { stopReason: "bored" }', "protocol"],
    ["return {}", "protocol"],
    ['return { stopReason: "cancelled" }', "interrupted"],
    ['throw { code: -32000, message: "Log in" }', "auth"],
    ['throw new Error("Oops")', "provider"],
    ["process.exit(0)", "crashed"],
    ['process.kill(process.pid, "SIGKILL")', "crashed"],
    [`print('{"jsonrpc":"2.0","id":2,"res'); ${HANG}`, "protocol"],
    [`send({ id: 99, result: {} }); ${HANG}`, "protocol"],
    ['update("agent_message_chunk", { content: { type: "text" } })', "protocol"],
  ])("keeps the text when the agent does %s", async (script, kind) => {
    const printed = vi.spyOn(console, "error");
    onTestFinished(() => printed.mockRestore());
    const { answer, end } = await start().run(`say("The refund is 4"); ${script}`);
    expect(answer).toBe("The refund is 4");
    expect(end.outcome === "failed" ? end.error.kind : end.outcome).toBe(kind);
    expect(printed).not.toHaveBeenCalled();
  });

  it("says that the answer is cut off at the token limit, and at no other", async () => {
    const { run } = start();
    const hintAt = async (stopReason) =>
      (await run(`say("The refund is 4"); return { stopReason: "${stopReason}" }`)).end.hint;
    expect(await hintAt("max_tokens")).toBe("cut_off");
    expect(await hintAt("max_turn_requests")).toBeUndefined();
  });

  it("is not caused by noise or an unknown update, unless there was nothing else", async () => {
    const { run, logger } = start();
    const state = {};
    const noise = `print("Loading"); print('{"level":30}'); update("hologram", {});`;
    expect((await run(`${noise} say("Hi")`, { state })).end.outcome).toBe("completed");
    expect(logger.warn).toHaveBeenCalledTimes(3);
    expect((await run("", { state })).end.outcome).toBe("completed");
    expect((await run(noise, { state })).end.error.kind).toBe("protocol");
  });

  it.each([
    [{ command: "./no-such-agent" }, "crashed", /no such program/],
    [
      { env: { ON_START: 'console.error("No key"); process.exit(3)' } },
      "crashed",
      /status 3[^]*No key/,
    ],
    [{ env: { ON_START: "return { protocolVersion: 9 }" } }, "protocol", /protocolVersion/],
  ])("says why %j did not start", async (options, kind, reason) => {
    const { end } = await start(options).run("");
    expect(end.error).toEqual({ kind, message: expect.stringMatching(reason) });
  });

  it("gives up on a program that never answers", async () => {
    const { run, clock } = start({ command: "sleep", args: [600] });
    const running = run("");
    await expect.poll(() => clock.actions.length).toBe(1);
    clock.flush();
    expect((await running).end.error.kind).toBe("timeout");
  });
});

import { silentLogger } from "@underway/core";
import { Subject } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import { commandAgentSchema, createCommandAgent } from "./index.ts";

const HELLO = { type: "text_delta", text: "Hello" };
const COMPLETED = { type: "run_end", outcome: "completed" };
const print = (event) => `echo '${JSON.stringify(event)}'`;
const sh = (script) => ({ command: "sh", args: ["-c", script] });
const node = (script) => ({ command: process.execPath, args: ["-e", script] });

async function run(program, { request = {}, onEvent = () => {}, context = {} } = {}) {
  const logger = { ...silentLogger, info: vi.fn(), warn: vi.fn() };
  const stopper = new AbortController();
  const replies$ = new Subject();
  const agent = createCommandAgent(commandAgentSchema.parse(program), { logger });
  const events = [];
  for await (const event of agent(
    { text: "Hi", conversationId: "c", history: [], attachments: [], ...request },
    { runId: "r", signal: stopper.signal, replies$, ...context },
  )) {
    events.push(event);
    onEvent(event, { stopper, replies$ });
  }
  expect(replies$.observed).toBe(false);
  return { events, end: events.at(-1), logger };
}

describe("a command agent", () => {
  it("reads the request, asks, and reads the decision", async () => {
    const asking = { type: "approval_request", callId: "1", toolName: "deploy" };
    const reply = { type: "approval_resolved", callId: "1", decision: "allow" };
    const request = { text: "a\nb", user: { id: "7" }, history: [{ role: "user", text: "x" }] };
    const { events } = await run(
      sh(`read -r request; ${print(asking)}; read -r reply
        printf '{"type":"tool_execution_end","callId":"1","result":[%s,%s]}' "$request" "$reply"`),
      { request, onEvent: (event, { replies$ }) => event.toolName && replies$.next(reply) },
    );
    const result = [{ type: "request", conversationId: "c", ...request }, reply];
    expect(events).toEqual([
      asking,
      { type: "tool_execution_end", callId: "1", result },
      COMPLETED,
    ]);
  });

  it("takes null for absent, except in the agent's own data", async () => {
    const start = { type: "tool_execution_start", callId: "1", toolName: "t", args: { a: null } };
    const policy = { action: "allow", risk: "low", checks: [{ name: "n", detail: null }] };
    const { events } = await run(sh(print({ ...start, title: null, policy })));
    expect(events[0]).toEqual({ ...start, policy: { ...policy, checks: [{ name: "n" }] } });
  });

  it("logs other output and carries on", async () => {
    const { events, logger } = await run(
      sh(
        `echo Loading; echo '{'; ${print({ type: "text_delta" })}; echo note >&2; ${print(HELLO)}`,
      ),
    );
    expect(events).toEqual([HELLO, COMPLETED]);
    expect(logger.warn.mock.calls.map(([fields]) => fields.fault)).toEqual([
      "not a JSON object",
      "not valid JSON",
      expect.stringMatching(/^text: /),
    ]);
    expect(logger.info.mock.calls).toMatchObject([[{ line: "note" }, expect.any(String)]]);
  });

  it("is not harmed by a program that never reads a long request", async () => {
    const { events } = await run(sh(print(HELLO)), { request: { text: "x".repeat(2e6) } });
    expect(events).toEqual([HELLO, COMPLETED]);
  });

  it("carries a file of 8 MB", async () => {
    const { events } = await run(
      node(`const data = Buffer.alloc(8e6).toString("base64");
        console.log(JSON.stringify({ type: "file", name: "a", mediaType: "a/b", data }))`),
    );
    expect(Buffer.from(events[0].data, "base64").length).toBe(8e6);
  });

  it.each([
    ["crashed", /status 3.*\nKeyError: x$/s, sh(`${print(HELLO)}; echo KeyError: x >&2; exit 3`)],
    ["crashed", /status 1/, sh(`${print(COMPLETED)}; exit 1`)],
    ["crashed", /ended by SIGKILL/, sh("kill -9 $$")],
    ["crashed", /no such program/, { command: "./no-such-program" }],
    ["protocol", /first line was: Hello there/, sh("echo Hello there")],
    ["limit", /100000 lines/, sh("yes")],
    ["limit", /100000 lines/, sh("yes >&2")],
    ["limit", /32 MiB/, sh(`yes ${"x".repeat(20_000)}`)],
    ["limit", /line of over 16 MiB/, sh("cat /dev/zero")],
  ])("fails as %s: %s", async (kind, message, program) => {
    const { end, logger } = await run(program);
    expect(end).toMatchObject({
      outcome: "failed",
      error: { kind, message: expect.stringMatching(message) },
    });
    expect(logger.warn.mock.calls.length + logger.info.mock.calls.length).toBeLessThanOrEqual(150);
  });

  it("ends at run_end, though the program lingers", async () => {
    const { events } = await run(sh(`${print(COMPLETED)}; ${print(HELLO)}; sleep 600`));
    expect(events).toEqual([COMPLETED]);
  });

  it("ends the program on Stop", async () => {
    const { events } = await run(sh(`printf '{"type":"text_delta","text":"%s"}\n' $$; sleep 600`), {
      onEvent: (_, { stopper }) => stopper.abort(),
    });
    expect(events.at(-1)).toEqual({ type: "run_end", outcome: "stopped" });
    expect(() => process.kill(Number(events[0].text), 0)).toThrow("ESRCH");
  });

  it("lets other work run during a flood of events", async () => {
    let sinceTurn = 0;
    let longest = 0;
    let count = 0;
    await run(sh(`yes '${JSON.stringify(HELLO)}'`), {
      onEvent(_, { stopper }) {
        if (sinceTurn++ === 0) setImmediate(() => (sinceTurn = 0));
        longest = Math.max(longest, sinceTurn);
        if (++count === 10_000) stopper.abort();
      },
    });
    expect(longest).toBeLessThanOrEqual(400);
  });
});

describe("a command agent's checkpoint", () => {
  const CHECKPOINT = { type: "checkpoint", value: { step: 1, last: null }, onRestart: "wait" };
  const ECHO = `read -r line; printf '{"type":"tool_execution_end","callId":"1","result":%s}\\n' "$line"`;
  const FLUSHING = sh(
    `read -r _; ${print(HELLO)}; ${print(CHECKPOINT)}; ${print({ type: "flush" })}; ${ECHO}`,
  );

  it("is stored in its place among the events, and comes back in the request", async () => {
    const steps = [];
    const checkpoint = async (...stored) => void steps.push(stored);
    const flush = async () => steps.push("flush") > 0;
    const onEvent = ({ text, result }) => steps.push(text ?? result?.type);
    await run(FLUSHING, { context: { checkpoint, flush }, onEvent });
    const stored = [expect.anything(), { onRestart: "wait" }];
    expect(steps).toEqual(["Hello", stored, "flush", "flushed", undefined]);

    const continued = { reason: "interrupted", inDoubt: [], expired: [] };
    const { events } = await run(sh(ECHO), { context: { resumed: steps[1][0], continued } });
    expect(events[0].result).toMatchObject({ text: "Hi", resumed: CHECKPOINT.value, continued });
  });

  it("does not hold the program up where runs are not resumed", async () => {
    expect((await run(FLUSHING)).events).toMatchObject([
      HELLO,
      { result: { type: "flushed" } },
      COMPLETED,
    ]);
  });

  it("is skipped and logged without a value", async () => {
    const checkpoint = vi.fn();
    const program = sh(`${print({ type: "checkpoint", value: null })}; ${print(HELLO)}`);
    const { logger } = await run(program, { context: { checkpoint } });
    expect(logger.warn.mock.calls[0][0].fault).toBe("value: A checkpoint needs a value");
    expect(checkpoint).not.toHaveBeenCalled();
  });

  it("is never another kind of agent's", async () => {
    const { events } = await run(sh(print(HELLO)), { context: { resumed: { steps: [] } } });
    expect(events).toMatchObject([{ outcome: "interrupted" }]);
  });

  it("lets a program that handles SIGTERM learn that it will be resumed", async () => {
    const { events } = await run(sh(`trap '' TERM; read -r _; ${print(HELLO)}; ${ECHO}`), {
      context: { willResume: () => true },
      onEvent: (_, { stopper }) => stopper.abort(),
    });
    expect(events[1].result).toEqual({ type: "will_resume" });
  });
});

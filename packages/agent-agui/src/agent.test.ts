import { HttpAgent } from "@ag-ui/client";
import { AGUIMock } from "@copilotkit/aimock";
import { describe, expect, it, onTestFinished } from "vitest";
import { agUiAgentSchema } from "./index.ts";
import { chatWith } from "./testing/chat.ts";
import { calls, endpoint, finished, result, says, STARTED } from "./testing/endpoint.ts";

const run = (...events) => [STARTED, ...events.flat(), finished()];
const paused = (interrupt, ...events) => [
  STARTED,
  ...events.flat(),
  finished({ type: "interrupt", interrupts: [{ id: "i", reason: "tool_call", ...interrupt }] }),
];
const play = async (script) => chatWith(await endpoint(script)).send("Hi");
const hang = () => {};
const refuse = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(body);
const PAY = paused(
  { toolCallId: "c", message: "Pay?" },
  says("a", "Paying."),
  calls("c", "pay", { sum: 4 }),
);

describe("against aimock", () => {
  async function mocked() {
    const mock = new AGUIMock({ port: 0, host: "127.0.0.1" });
    mock.onPredicate(
      (input) => input.resume?.[0].payload.approved,
      run(result("c", "ok"), says("b", "Paid.")),
    );
    mock.onRun("pay", PAY).onMessage("hello", "Hello!").onReasoning("think", "Hmm");
    mock.onToolCall("weather", "forecast", '{"city":"Oslo"}', { result: "Rain" });
    mock.onRun("slow", run(says("a", "One", " two")), 20);
    const url = await mock.start();
    onTestFinished(() => mock.stop());
    return chatWith({ url });
  }

  it("reads text, reasoning and tools", async () => {
    const { send } = await mocked();
    expect(await send("hello")).toMatchObject({ answer: "Hello!", outcome: "completed" });
    expect((await send("think")).events[0]).toEqual({ type: "thinking_delta", text: "Hmm" });
    expect((await send("weather")).tools).toMatchObject([
      { toolName: "forecast", args: { city: "Oslo" }, result: "Rain", status: "success" },
    ]);
  });

  it("takes an approval, and stops", async () => {
    const { send } = await mocked();
    expect(await send("pay")).toMatchObject({ answer: "Paying.\n\nPaid.", outcome: "completed" });
    expect(await send("slow", { stopAt: "text_delta" })).toMatchObject({
      answer: "One",
      outcome: "stopped",
    });
  });
});

describe("a run", () => {
  it("shows sub-agents, a plan and progress", async () => {
    const sub = { subagentRunId: "s" };
    const plan = { messageId: "p", activityType: "PLAN" };
    const { answer, tools, events } = await play(
      run(
        {
          type: "ACTIVITY_SNAPSHOT",
          ...plan,
          content: { steps: [{ title: "Look", status: "pending" }] },
        },
        {
          type: "ACTIVITY_DELTA",
          ...plan,
          patch: [{ op: "replace", path: "/steps/0/status", value: "done" }],
        },
        {
          type: "ACTIVITY_SNAPSHOT",
          messageId: "q",
          activityType: "progress",
          content: { message: "Half" },
        },
        {
          type: "ACTIVITY_SNAPSHOT",
          messageId: "w",
          activityType: "widget",
          content: { message: "No" },
        },
        { type: "SUBAGENT_STARTED", ...sub, name: "scout" },
        calls("c", "grep", {}, sub),
        result("c", '{"hits":2}'),
        { type: "TEXT_MESSAGE_CHUNK", ...sub, messageId: "n", delta: "Notes" },
        { type: "SUBAGENT_ERROR", ...sub, message: "Traceback" },
        says("a", "ha", "ha"),
      ),
    );
    expect(answer).toBe("haha");
    expect(tools).toMatchObject([{ agentId: "s", result: { hits: 2 } }]);
    expect(events.slice(1, 4)).toEqual([
      { type: "plan_update", steps: [{ text: "Look", status: "completed" }] },
      { type: "agent_update", message: "Half" },
      { type: "subagent_start", agentId: "s", name: "scout" },
    ]);
    expect(events).toContainEqual({ type: "subagent_end", agentId: "s", status: "failed" });
    expect(JSON.stringify(events)).not.toContain("Traceback");
  });

  it("reads chunks, reused ids, nulls, CRLF and unknown kinds", async () => {
    const call = [
      { type: "TOOL_CALL_CHUNK", toolCallId: "c", toolCallName: "add", delta: '{"n":' },
      { type: "TOOL_CALL_CHUNK", delta: "null}" },
      result("c", "1"),
    ];
    const chunk = 'data: {"type":"TEXT_MESSAGE_CHUNK","messageId":null,"delta":"!"}\r\n\r\n';
    const first = { type: "TEXT_MESSAGE_CHUNK", messageId: "a", delta: "Hi" };
    const turn = await play(run(call, call, 'data: {"type":"NEW"}\n\n', first, chunk, chunk));
    const tool = { args: { n: null }, status: "success" };
    expect(turn).toMatchObject({ answer: "Hi!!", outcome: "completed", tools: [tool, tool] });
  });

  it.each([[[]], [says("a", "Once")]])("shows a snapshot's answer once", async (streamed) => {
    const messages = [
      { id: "old", role: "assistant", content: "Before" },
      { id: "u", role: "user", content: "Hi" },
      { id: "other", role: "assistant", content: "Once" },
    ];
    expect((await play(run(streamed, { type: "MESSAGES_SNAPSHOT", messages }))).answer).toBe(
      "Once",
    );
  });

  it("is interrupted if it finishes in the middle of a message", async () => {
    expect(await play(run(says("a", "The total is").slice(0, -1)))).toMatchObject({
      answer: "The total is",
      outcome: "interrupted",
    });
  });

  const thinks = (messageId, ...deltas) => [
    { type: "REASONING_MESSAGE_START", messageId, role: "reasoning" },
    ...deltas.map((delta) => ({ type: "REASONING_MESSAGE_CONTENT", messageId, delta })),
    { type: "REASONING_MESSAGE_END", messageId },
  ];
  const seals = (subtype, entityId) => ({
    type: "REASONING_ENCRYPTED_VALUE",
    subtype,
    entityId,
    encryptedValue: `sealed ${entityId}`,
  });

  it("sends back reasoning, encrypted values and metadata as the official client does", async () => {
    const [start, ...text] = says("b", "Paid.");
    const [call, ...args] = calls("c", "pay", {});
    const script = run(
      [...thinks("r", "Hm", "m"), seals("message", "r"), ...thinks("e"), seals("message", "e")],
      [{ ...call, parentMessageId: "a", metadata: { item: "fc_1" } }, ...args],
      [seals("tool-call", "c"), result("c", "ok"), seals("message", "of-c")],
      { type: "REASONING_MESSAGE_CHUNK", messageId: "k", delta: "Do" },
      { type: "REASONING_MESSAGE_CHUNK", delta: "ne" },
      [{ ...start, metadata: { phase: "final" } }, seals("message", "b"), ...text],
    );
    const server = await endpoint(script, run(), script, run());
    const { send } = chatWith(server);
    await send("Pay");
    await send("Thanks");
    const official = new HttpAgent({ url: server.url });
    await official.runAgent();
    await official.runAgent();
    const [, ours, , theirs] = server.requests;
    expect(ours.messages.slice(1, -1)).toEqual(theirs.messages);
    expect(JSON.stringify(ours.messages).match(/sealed/g)).toHaveLength(5);
  });

  it("keeps reasoning that a snapshot leaves out, but none that Stop cut short", async () => {
    const snapshot = (response) => {
      const messages = [
        ...server.requests[0].messages,
        { id: "z", role: "assistant", content: "4" },
      ];
      const events = [{ type: "MESSAGES_SNAPSHOT", messages }, finished()];
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    };
    const server = await endpoint(
      [STARTED, ...thinks("r", "Hm"), seals("message", "r"), ...says("a", "4"), snapshot],
      [STARTED, ...thinks("s", "Well"), hang],
      run(),
    );
    const { send } = chatWith(server);
    await send("Sum?");
    await send("Sure?", { stopAt: "thinking_delta" });
    await send("Hello");
    const sent = server.requests[2].messages.map((it) => it.encryptedValue ?? it.content);
    expect(sent).toEqual(["Sum?", "sealed r", "4", "Sure?", "Hello"]);
  });

  it("carries the thread, its state and its messages on, but no failed turn", async () => {
    const server = await endpoint(
      run(
        { type: "STATE_SNAPSHOT", snapshot: { cart: [] } },
        { type: "STATE_DELTA", delta: [{ op: "add", path: "/cart/-", value: "tea" }] },
        { type: "STATE_DELTA", delta: [{ op: "remove", path: "/no/such" }] },
        says("a", "Added"),
      ),
      [refuse(500)],
      run(),
    );
    const { send, logger } = chatWith(server);
    const attachments = [{ name: "a.png", mediaType: "image/png", data: "AA==" }];
    await send("Tea", { history: [{ role: "user", text: "Hi" }], attachments });
    await send("Pay");
    await send("Pay");
    const [first, , last] = server.requests;
    expect(first.messages[1].content[1]).toMatchObject({
      type: "image",
      source: { value: "AA==" },
    });
    expect(last).toMatchObject({ threadId: first.threadId, state: { cart: ["tea"] } });
    expect(last.messages.map((it) => it.content)).toEqual(["Hi", "Tea\n[image]", "Added", "Pay"]);
    expect(last.messages[2].id).toBe("a");
    expect(logger.warn).toHaveBeenCalledOnce();
  });

  it("closes the connection at Stop, and leaves no call without a result", async () => {
    const server = await endpoint(
      [STARTED, ...calls("c", "wait", {}), ...says("a", "So"), hang],
      run(),
    );
    const { send } = chatWith(server);
    expect(await send("Go", { stopAt: "text_delta" })).toMatchObject({
      answer: "So",
      outcome: "stopped",
    });
    await server.requests[0].closed;
    await send("Next");
    const roles = server.requests[1].messages.map((it) => it.role);
    expect(roles).toEqual(["user", "assistant", "tool", "assistant", "user"]);
  });
});

describe("after a restart", () => {
  const attachments = [{ name: "a.png", mediaType: "image/png", data: btoa("a picture") }];
  const interrupts = [
    { id: "size", reason: "input_required", message: "Which size?" },
    { id: "pay", reason: "tool_call", toolCallId: "c" },
  ];
  const ASKS = [
    STARTED,
    { type: "STATE_SNAPSHOT", snapshot: { cart: 1 } },
    ...says("a", "Paying."),
    ...calls("c", "pay", { sum: 4 }),
    finished({ type: "interrupt", interrupts }),
  ];
  const PAID = run(result("c", "ok"), says("a", "Paid."));

  /** A whole turn, with each checkpoint as a store would give it back. */
  async function recorded(server) {
    const [state, stored] = [{}, []];
    const checkpoint = async (value, { onRestart }) => {
      const posts = server.requests.length;
      stored.push(JSON.parse(JSON.stringify({ resumed: value, state, onRestart, posts })));
    };
    const context = { state, checkpoint };
    return {
      stored,
      ...(await chatWith(server).send("Pay", { attachments, answers: ["42"], context })),
    };
  }

  it("asks only what is open, and resumes as if nothing had happened", async () => {
    const server = await endpoint(ASKS, PAID, PAID);
    const { stored, events } = await recorded(server);
    expect(JSON.stringify(stored)).not.toContain(attachments[0].data);
    const again = await chatWith(server).send("Pay", { attachments, context: stored[1] });
    expect(again.prompts).toMatchObject([{ toolName: "pay", args: { sum: 4 } }]);
    expect(again.events).toEqual(events.slice(-3));
    const [, unbroken, resumed] = server.requests;
    for (const key of ["threadId", "messages", "state", "resume"])
      expect(resumed[key]).toEqual(unbroken[key]);
  });

  it("leaves a post to a person from before it is sent", async () => {
    const { stored } = await recorded(await endpoint(ASKS, PAID));
    expect(stored.map(({ onRestart, posts }) => `${onRestart} ${posts}`)).toEqual([
      "reattach 1",
      "reattach 1",
      "wait 1",
      "wait 2",
    ]);
  });

  it("continues on the same thread, with a result for each call", async () => {
    const server = await endpoint(ASKS, PAID, [refuse(400, "No such interrupt")], run());
    const { stored } = await recorded(server);
    const continued = { reason: "interrupted", inDoubt: [{ toolName: "pay" }], expired: [] };
    const { outcome } = await chatWith(server).send("Pay", {
      context: { ...stored[2], continued },
    });
    expect(outcome).toBe("completed");
    const { threadId, messages } = server.requests[3];
    expect(threadId).toBe(server.requests[0].threadId);
    expect(messages.slice(-2)).toMatchObject([
      { role: "tool", toolCallId: "c" },
      { role: "user", content: expect.stringMatching(/^Pay\n.*may have run.*"pay"/s) },
    ]);
  });

  it("sends nothing to another endpoint", async () => {
    const { stored } = await recorded(await endpoint(ASKS, PAID));
    const other = await endpoint();
    expect((await chatWith(other).send("Pay", { context: stored[0] })).outcome).toBe("interrupted");
    expect(other.requests).toEqual([]);
  });
});

describe("an interrupt", () => {
  it.each([
    [true, "success"],
    [false, "cancelled"],
  ])("is resumed with approved: %s", async (approved, status) => {
    const server = await endpoint(
      PAY,
      run(calls("c", "pay", { sum: 4 }), result("c", "…"), says("a", "Done.")),
    );
    expect(await chatWith(server).send("Pay", { approve: () => approved })).toMatchObject({
      prompts: [{ toolName: "pay", args: { sum: 4 }, reason: "Pay?" }],
      tools: [{ status }],
      answer: "Paying.\n\nDone.",
      outcome: "completed",
    });
    const { resume, messages } = server.requests[1];
    expect(resume).toEqual([{ interruptId: "i", status: "resolved", payload: { approved } }]);
    expect(messages.at(-1).toolCalls[0].function).toEqual({ name: "pay", arguments: '{"sum":4}' });
  });

  const flag = { type: "boolean" };
  it.each([
    [undefined, { approved: false, reason: "Pay less" }],
    [
      { properties: { approved: flag, comment: { type: "string" } } },
      { approved: false, comment: "Pay less" },
    ],
    [{ properties: { approved: flag } }, { approved: false }],
    [flag, false],
  ])("is denied with feedback that fits the schema %j", async (responseSchema, payload) => {
    const asks = paused({ reason: "confirmation", responseSchema });
    const server = await endpoint(asks, run(says("a", "Done.")));
    await chatWith(server).send("Pay", { approve: () => "Pay less" });
    expect(server.requests[1].resume).toEqual([
      { interruptId: "i", status: "resolved", payload, metadata: { feedback: "Pay less" } },
    ]);
  });

  const form = { properties: { size: { enum: ["S", "M"] }, count: { type: "integer" } } };
  it.each([
    [{}, ["Oslo"], "Oslo"],
    [{}, [], undefined],
    [{ expiresAt: "2001-01-01T00:00:00Z" }, ["Oslo"], undefined],
    [{ responseSchema: form }, ["m", "two", "2"], { size: "M", count: 2 }],
    [{ reason: "confirmation", responseSchema: { type: "boolean" } }, [], true],
  ])("answers %j, given %j", async (fields, answers, payload) => {
    const server = await endpoint(
      paused({ reason: "input_required", message: "Which?", ...fields }),
      run(),
    );
    await chatWith(server).send("Buy", { answers });
    const status = payload === undefined ? "cancelled" : "resolved";
    expect(server.requests[1].resume).toEqual([{ interruptId: "i", status, payload }]);
  });

  it.each([
    ["still has it", []],
    ["has lost it", [[STARTED, { type: "RUN_ERROR", message: "No such interrupt" }]]],
  ])("left open by Stop does not block an endpoint that %s", async (_, refusal) => {
    const server = await endpoint(PAY, ...refusal, run(says("b", "Sure")), run());
    const { send } = chatWith(server);
    expect((await send("Pay", { approve: (stop) => stop() })).outcome).toBe("stopped");
    expect(await send("Next")).toMatchObject({ answer: "Sure", outcome: "completed" });
    await send("More");
    const [, next, ...later] = server.requests.map((request) => request.resume);
    expect(next).toEqual([{ interruptId: "i", status: "cancelled" }]);
    expect(later.filter(Boolean)).toEqual([]);
  });

  it("cannot go on for ever", async () => {
    const server = await endpoint(...Array.from({ length: 101 }, () => paused({})));
    expect((await chatWith(server).send("Go")).error.kind).toBe("limit");
  });
});

describe("a bad ending", () => {
  it.each([
    ["a cut connection", [(response) => response.socket.end()], "interrupted", "unreachable"],
    ["no ending", [], "interrupted", "unreachable"],
    [
      "an error, then success",
      [{ type: "RUN_ERROR", message: "x" }, finished()],
      "failed",
      "provider",
    ],
    ["broken JSON", ["data: {\n\n", hang], "failed", "protocol"],
    ["no type", ["data: 4\n\n", hang], "failed", "protocol"],
    [
      "a malformed event",
      ['data: {"type":"TEXT_MESSAGE_CONTENT"}\n\n', finished()],
      "failed",
      "protocol",
    ],
    ["an unknown outcome", [finished({ type: "maybe" })], "failed", "protocol"],
    ["a cancelled run", [finished({ type: "cancelled" })], "interrupted", undefined],
    [
      "a client's tool",
      [finished({ type: "success", pendingToolCallIds: ["c"] })],
      "interrupted",
      undefined,
    ],
  ])("keeps the text after %s", async (_, steps, outcome, kind) => {
    const turn = await play([STARTED, ...says("a", "The refund is 4"), ...steps]);
    expect([turn.answer, turn.outcome, turn.error.kind]).toEqual([
      "The refund is 4",
      outcome,
      kind,
    ]);
  });

  it.each([
    [401, "auth"],
    [429, "rate_limit"],
    [500, "provider"],
    [200, "protocol"],
  ])("names HTTP %i without the credential that it echoes", async (status, kind) => {
    const { url, requests } = await endpoint([refuse(status, "Bad token sesame-1234")]);
    const turn = await chatWith({ url, headers: { Authorization: "Bearer sesame-1234" } }).send(
      "Hi",
    );
    expect(requests[0].headers.authorization).toBe("Bearer sesame-1234");
    expect(turn).toMatchObject({ answer: "", outcome: "failed", error: { kind } });
    expect(JSON.stringify(turn)).not.toContain("sesame");
  });

  it("keeps a remote error's words for the log, without the credential", async () => {
    const error = { type: "RUN_ERROR", message: "db.internal refused sesame-1234" };
    const { url } = await endpoint([STARTED, ...says("a", "So far"), error]);
    const turn = await chatWith({ url, headers: { "X-Key": "sesame-1234" } }).send("Hi");
    // Of an error that has a kind, the chat shows only the kind.
    expect(turn.error).toEqual({ kind: "provider", message: "db.internal refused [redacted]" });
    expect(JSON.stringify(turn.events.slice(0, -1))).not.toContain("db.internal");
  });

  it("follows no redirect", async () => {
    const other = await endpoint(run());
    const turn = await play([refuse(307, "", { location: other.url })]);
    expect(turn.error.message).toContain(other.url);
    expect(other.requests).toEqual([]);
  });

  it.each([
    { url: "file:///agent" },
    { url: "http://a:b@127.0.0.1" },
    { url: "http://127.0.0.1", headers: { a: "x\ny" } },
  ])("refuses the options %j", (options) =>
    expect(agUiAgentSchema.safeParse(options).success).toBe(false),
  );
});

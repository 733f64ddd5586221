import { describe, expect, it, vi } from "vitest";
import { agentEventSchema, answerOf, initialState, reduce, toolsOf } from "../index.ts";
import { fromPiAgent } from "./pi-agent.ts";

const text = (words) => ({ type: "text", text: words });
const assistant = (content, fields = {}) => ({ role: "assistant", content, ...fields });
const delta = (type, words) => ({
  type: "message_update",
  assistantMessageEvent: { type, contentIndex: 0, delta: words },
});
const ended = (message) => ({ type: "message_end", message });
const agentEnd = (fields = {}) => ({ type: "agent_end", messages: [assistant([], fields)] });
const call = (args, result, isError) => [
  { type: "tool_execution_start", toolCallId: "0", toolName: "grep", args },
  {
    type: "tool_execution_update",
    toolCallId: "0",
    partialResult: { content: [text("a.ts\nb.ts\n")] },
  },
  { type: "tool_execution_end", toolCallId: "0", result: { content: [text(result)] }, isError },
  ended({ role: "toolResult", content: [text(result)] }),
];

/** An agent that emits the script at each prompt, and then settles as `settle` does. */
function agentOf(script, settle = async () => {}) {
  const listeners = new Set();
  return {
    listeners,
    abort: vi.fn(),
    waitForIdle: async () => {},
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    prompt: vi.fn(async () => {
      for (const event of script) for (const listener of listeners) listener(event);
      await settle();
    }),
  };
}

async function read(source) {
  const events = [];
  for await (const event of source) events.push(agentEventSchema.parse(event));
  const state = events.reduce((before, event) => reduce(before, event, 0), initialState("r", 0));
  expect(events.filter((event) => event.type === "run_end")).toEqual([events.at(-1)]);
  return { ...events.at(-1), answer: answerOf(state), tools: toolsOf(state), events, state };
}

describe("fromPiAgent", () => {
  const SCRIPT = [
    { type: "agent_start" },
    ended({ role: "user", content: [text("Find it")] }),
    delta("thinking_delta", "Hmm"),
    delta("text_delta", "Look"),
    delta("text_delta", "ing."),
    ended(assistant([text("Looking.")], { usage: { input: 7, output: 2 } })),
    ...call({ pattern: "(" }, "Bad pattern", true),
    ended(assistant([])),
    ...call({ pattern: "x" }, "2 hits", false),
    { type: "of_a_later_version" },
    ended(assistant([text("Not streamed.")], { usage: { input: 9, output: 3 } })),
    agentEnd({ stopReason: "stop" }),
  ];

  it("reads text once, reasoning, usage, and calls that share an id", async () => {
    const agent = agentOf(SCRIPT);
    const run = await read(fromPiAgent(agent, "Find it"));
    expect(run).toMatchObject({
      outcome: "completed",
      answer: "Looking.\n\nNot streamed.",
      state: { usage: { inputTokens: 16, outputTokens: 5 } },
      tools: [
        { toolName: "grep", status: "failed", error: "Bad pattern" },
        { args: { pattern: "x" }, status: "success", result: "2 hits" },
      ],
    });
    expect(run.events[0]).toEqual({ type: "thinking_delta", text: "Hmm" });
    expect(run.events.find((it) => it.type === "tool_execution_update").message).toBe("b.ts");
    expect(agent.prompt).toHaveBeenCalledExactlyOnceWith("Find it");
    expect(agent.abort).not.toHaveBeenCalled();
    expect(agent.listeners.size).toBe(0);
  });

  it("reads the same from a stream, and from a function that runs the agent", async () => {
    const agent = agentOf(SCRIPT);
    const { events } = await read(fromPiAgent(ReadableStream.from(SCRIPT)));
    expect((await read(fromPiAgent(agent, () => agent.prompt()))).events).toEqual(events);
  });

  it.each([
    [[agentEnd({ stopReason: "aborted" })], "stopped", undefined],
    [[agentEnd({ stopReason: "length" })], "failed", "limit"],
    [[agentEnd({ stopReason: "error", errorMessage: "429 Slow down" })], "failed", "rate_limit"],
    [[{ type: "message_update" }], "interrupted", "internal"],
    [[], "interrupted", "unreachable"],
  ])("keeps the text before %j", async (last, outcome, kind) => {
    const run = await read(fromPiAgent(agentOf([delta("text_delta", "It is 4"), ...last]), "Go"));
    expect([run.answer, run.outcome, run.error?.kind]).toEqual(["It is 4", outcome, kind]);
  });

  it("keeps the text of a prompt that rejects, and leaves the agent alone", async () => {
    const script = ["It ", "is ", "4"].map((word) => delta("text_delta", word));
    const agent = agentOf(script, () => Promise.reject(new Error("A listener threw")));
    expect(await read(fromPiAgent(agent, "Go"))).toMatchObject({
      answer: "It is 4",
      outcome: "interrupted",
    });
    expect(agent.abort).not.toHaveBeenCalled();
  });

  it("aborts an agent that has gone quiet", async () => {
    const agent = agentOf([delta("text_delta", "So")], () => new Promise(() => {}));
    const events = fromPiAgent(agent, "Go")[Symbol.asyncIterator]();
    await events.next();
    void events.next();
    await events.return();
    expect(agent.abort).toHaveBeenCalledOnce();
  });

  it("waits for a busy agent, and never prompts it if stopped meanwhile", async () => {
    let release;
    const idle = new Promise((resolve) => (release = resolve));
    const agent = { ...agentOf([agentEnd()]), waitForIdle: () => idle };
    await fromPiAgent(agent, "Unwanted")[Symbol.asyncIterator]().return();
    const run = read(fromPiAgent(agent, "Wanted"));
    expect(agent.prompt).not.toHaveBeenCalled();
    release();
    expect((await run).outcome).toBe("completed");
    expect(agent.prompt).toHaveBeenCalledExactlyOnceWith("Wanted");
    expect(agent.abort).not.toHaveBeenCalled();
  });
});

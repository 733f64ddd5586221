import { describe, expect, it, vi } from "vitest";
import { agentEventSchema } from "../event-schema.ts";
import type { AgentEvent } from "../events.ts";
import { fromAiSdk } from "./ai-sdk.ts";

const finish = { type: "finish", finishReason: "stop" };
const finishAs = (finishReason, rawFinishReason) => ({ ...finish, finishReason, rawFinishReason });
const call = { toolCallId: "c", toolName: "grep", input: { pattern: "x" } };
const text = (words) => ({ type: "text-delta", id: "txt-0", text: words });

async function* streamOf(parts) {
  for (const part of parts) {
    if (part instanceof Error) throw part;
    yield part;
  }
}

async function collect(source) {
  const events: AgentEvent[] = [];
  for await (const event of fromAiSdk(source)) events.push(agentEventSchema.parse(event));
  expect(events.filter((event) => event.type === "run_end")).toEqual([events.at(-1)]);
  return events;
}

const read = (...parts) => collect(streamOf(parts));
const failure = (message, fields) => Object.assign(new Error(message), fields);

describe("fromAiSdk", () => {
  it.each(["stream", "fullStream"])("reads a result's %s", async (key) => {
    expect(await collect({ [key]: streamOf([text("Hi"), { type: "ping" }, finish]) })).toEqual([
      { type: "text_delta", text: "Hi", segment: "text-1" },
      { type: "run_end", outcome: "completed" },
    ]);
  });

  it("keeps text and calls apart when each step reuses their ids", async () => {
    const step = [
      { type: "start-step" },
      text("ha"),
      text("ha"),
      { type: "tool-call", ...call },
      { type: "tool-result", ...call, output: 1 },
    ];
    const events = await read(...step, ...step, finish);
    expect(events.map((event) => event.segment ?? event.callId).join(" ")).toBe(
      "text-1 text-1 c c text-2 text-2 c#2 c#2 ",
    );
  });

  it.each([
    ["The par", "txt-0", "cel is", 1],
    ["It is 3.", "txt-0", "5 kg", 1],
    ["The par", "2", "cel is", 1],
    ["It left.", "2", " It is late.", 1],
    ["I will look.", "2", "It is late.", 2],
  ])("reads %j, reasoning, and part %s with %j as %i passages", async (first, id, next, count) => {
    const thought = { type: "reasoning-delta", id: "r", text: "Hmm" };
    const rest = [
      { type: "text-start", id },
      { ...text(next), id },
    ];
    const events = await read(text(first), thought, ...rest, finish);
    expect(new Set(events.flatMap(({ segment }) => segment ?? [])).size).toBe(count);
  });

  it("follows a call from its name through progress to its result", async () => {
    const events = await read(
      { type: "reasoning-delta", id: "r", text: "Hmm" },
      { type: "tool-input-start", id: "c", toolName: "grep" },
      { type: "tool-call", ...call },
      { type: "tool-result", ...call, preliminary: true, output: "Looking" },
      { type: "tool-result", ...call, preliminary: true, output: { progress: 1, total: 2 } },
      { type: "tool-result", ...call, output: "found" },
      { type: "file", file: { mediaType: "image/png", base64: "AA==" } },
      { type: "finish-step", usage: { inputTokens: 3, outputTokens: 4 } },
      finish,
    );
    expect(events).toEqual([
      { type: "thinking_delta", text: "Hmm" },
      { type: "tool_execution_start", callId: "c", toolName: "grep", pending: true },
      { type: "tool_execution_update", callId: "c", args: { pattern: "x" } },
      { type: "tool_execution_update", callId: "c", message: "Looking" },
      { type: "tool_execution_update", callId: "c", progress: 1, total: 2 },
      { type: "tool_execution_end", callId: "c", status: "success", result: "found" },
      { type: "file", name: "file-1.png", mediaType: "image/png", data: "AA==" },
      { type: "usage", inputTokens: 3, outputTokens: 4 },
      { type: "run_end", outcome: "completed" },
    ]);
  });

  it.each([
    ["failed", { type: "tool-error", error: new Error("No") }],
    ["blocked", { type: "tool-error", error: failure("No", { kind: "blocked" }) }],
    ["cancelled", { type: "tool-output-denied" }],
  ])("names a call that arrives already %s", async (status, part) => {
    expect(await read({ ...part, ...call }, finish)).toMatchObject([
      { type: "tool_execution_start", toolName: "grep" },
      { type: "tool_execution_end", status },
      { outcome: "completed" },
    ]);
  });

  const asked = [
    { type: "tool-call", ...call },
    { type: "tool-approval-request", toolCall: call },
  ];

  it("offers no approval that it could not act on", async () => {
    expect(await read(...asked, finish)).toMatchObject([
      { type: "tool_execution_start" },
      { type: "tool_execution_end", status: "blocked" },
      { outcome: "interrupted" },
    ]);
  });

  it("lets a call that the SDK approved by itself succeed", async () => {
    const events = await read(...asked, { type: "tool-result", ...call, output: 1 }, finish);
    expect(events.slice(1)).toMatchObject([{ status: "success" }, { outcome: "completed" }]);
  });

  it.each([
    ["stopped", undefined, [{ type: "abort" }, finish]],
    ["stopped", undefined, [failure("Aborted", { name: "AbortError" })]],
    ["failed", "timeout", [{ type: "abort", reason: "The operation was aborted due to timeout" }]],
    ["interrupted", "unreachable", []],
    ["interrupted", "unreachable", [new TypeError("terminated")]],
    ["interrupted", "unreachable", [{ type: "finish", finishReason: "other" }]],
    ["completed", undefined, [{ type: "finish", finishReason: "other", rawFinishReason: "eos" }]],
    ["failed", "limit", [{ type: "finish", finishReason: "length" }]],
    ["failed", "limit", [finishAs("other", "model_length")]],
    ["failed", "provider", [finishAs("other", "error")]],
    ["failed", "provider", [finishAs("other", "never_heard_of")]],
    ["failed", "provider", [finishAs("stop", "pause_turn")]],
    ["failed", "provider", [finishAs("tool-calls", "error")]],
    ["failed", "provider", [finishAs("error", "stop")]],
    ["failed", "provider", [finishAs("unknown")]],
    ["failed", "provider", [{ type: "finish", finishReason: "content-filter" }]],
  ])("keeps the text and ends as %s (%s) after %j", async (outcome, kind, parts) => {
    const [said, end] = await read(text("The refund is 4"), ...parts);
    expect([said.text, end.outcome, end.error?.kind]).toEqual(["The refund is 4", outcome, kind]);
  });

  it.each([
    ["auth", failure("No", { statusCode: 401 })],
    ["rate_limit", failure("3 attempts", { lastError: failure("Slow", { statusCode: 429 }) })],
    ["rate_limit", { type: "rate_limit_error", message: "Slow" }],
    ["provider", failure("Oops", { statusCode: 500 })],
    ["provider", "Overloaded"],
    ["unreachable", failure("No", { cause: failure("connect", { code: "ECONNREFUSED" }) })],
    ["protocol", failure("Not JSON", { name: "AI_JSONParseError" })],
    ["internal", new RangeError("A bug")],
  ])("fails with kind %s, whatever follows the error", async (kind, error) => {
    expect(await read({ type: "error", error }, finish)).toMatchObject([
      { outcome: "failed", error: { kind } },
    ]);
  });

  it("cancels a silent source as soon as its reader leaves", async () => {
    const cancel = vi.fn();
    const reader = new ReadableStream({ cancel }).getReader();
    const parts = { next: () => reader.read(), return: () => reader.cancel() };
    const events = fromAiSdk({ [Symbol.asyncIterator]: () => parts })[Symbol.asyncIterator]();
    void events.next();
    await events.return();
    expect(cancel).toHaveBeenCalledOnce();
  });
});

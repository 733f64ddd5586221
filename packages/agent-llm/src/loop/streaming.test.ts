import { silentLogger } from "@underway/core";
import { generateText, jsonSchema } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, test } from "vitest";
import { streaming } from "./streaming.ts";

async function through(parts) {
  const events = [];
  const source = new MockLanguageModelV3({ doStream: { stream: ReadableStream.from(parts) } });
  const model = streaming(source, { logger: silentLogger, onEvent: (it) => events.push(it) });
  const tools = { write: { inputSchema: jsonSchema({ type: "object" }) } };
  const { content } = await generateText({ model, tools, prompt: "Hi" });
  return { events, content };
}

const text = (delta, id = "0") => ({ type: "text-delta", id, delta });
const [START, END] = ["text-start", "text-end"].map((type) => ({ type, id: "0" }));
const FINISH = {
  type: "finish",
  finishReason: { unified: "stop", raw: "stop" },
  usage: { inputTokens: { total: 3 }, outputTokens: { total: 500 } },
};

test("each token is shown, and the SDK gets them as one text", async () => {
  const { events, content } = await through([START, ...Array(500).fill(text("word")), END, FINISH]);
  expect(events).toEqual([
    ...Array(500).fill({ type: "text_delta", text: "word", segment: "text-1" }),
    { type: "usage", inputTokens: 3, outputTokens: 500 },
    { type: "run_end", outcome: "completed" },
  ]);
  expect(content).toEqual([{ type: "text", text: "word".repeat(500) }]);
});

test("a signature stays with its words, and another id or kind stays apart", async () => {
  const thought = { type: "reasoning-delta", id: "0", delta: "hm" };
  const providerMetadata = { anthropic: { signature: "s" } };
  const signed = { ...thought, delta: "", providerMetadata };
  const { content } = await through([
    thought,
    signed,
    thought,
    text("a"),
    text("b", "1"),
    text("c"),
  ]);
  expect(content).toEqual([
    { type: "reasoning", text: "hmhm", providerMetadata },
    { type: "text", text: "ac" },
    { type: "text", text: "b" },
  ]);
});

test("an id that is used again starts a new segment, and nothing shows after an error", async () => {
  const error = { type: "error", error: "broken" };
  const { events } = await through([START, text("a"), END, START, text("b"), error, text("c")]);
  expect(events).toMatchObject([
    { segment: "text-1", text: "a" },
    { segment: "text-2", text: "b" },
    { type: "run_end", outcome: "failed", error: { message: "broken" } },
  ]);
});

test("a file that the model makes is sent", async () => {
  const file = { type: "file", mediaType: "image/png", data: Uint8Array.of(1, 2, 3) };
  const { events } = await through([file, FINISH]);
  expect(events[0]).toEqual({
    type: "file",
    name: "file-1.png",
    mediaType: "image/png",
    data: "AQID",
  });
});

test("a connection that is cut is an interruption, also from a provider that announces no start", async () => {
  const error = Object.assign(new Error("read ECONNRESET"), { code: "ECONNRESET" });
  const { events } = await through([START, text("a"), { type: "error", error }]);
  expect(events.at(-1)).toMatchObject({ type: "run_end", outcome: "interrupted" });
});

test("two calls with one id stay two calls", async () => {
  const call = (input) => ({ type: "tool-call", toolCallId: "c", toolName: "write", input });
  const { content } = await through([call('{"path":"a"}'), call('{"path":"b"}'), FINISH]);
  expect(content).toMatchObject([
    { toolCallId: "c", input: { path: "a" } },
    { toolCallId: "c_1", input: { path: "b" } },
  ]);
});

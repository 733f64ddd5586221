import { silentLogger } from "@underway/core";
import { MockLanguageModelV3 } from "ai/test";
import { expect, test } from "vitest";
import { tapped } from "./tap.ts";

async function through(parts) {
  const heard = [];
  const source = new MockLanguageModelV3({ doStream: { stream: ReadableStream.from(parts) } });
  const model = tapped(source, {
    logger: silentLogger,
    onText: (segment, text) => heard.push({ segment, text }),
    onReasoning: (text) => heard.push({ text }),
  });
  const passed = [];
  for await (const part of (await model.doStream({ prompt: [] })).stream) passed.push(part);
  return { heard, passed };
}

const text = (delta, id = "0") => ({ type: "text-delta", id, delta });
const [START, END] = ["text-start", "text-end"].map((type) => ({ type, id: "0" }));

test("each token is shown, and the SDK gets them as one part", async () => {
  const { heard, passed } = await through([START, ...Array(500).fill(text("word")), END]);
  expect(heard).toHaveLength(500);
  expect(passed).toEqual([START, text("word".repeat(500)), END]);
});

test("a signature, another id or another kind is never merged away", async () => {
  const thought = { type: "reasoning-delta", id: "0", delta: "hm" };
  const signed = { ...thought, delta: "", providerMetadata: { anthropic: { signature: "s" } } };
  const parts = [thought, signed, thought, text("a"), text("b", "1"), text("c")];
  const { heard, passed } = await through(parts);
  expect(passed).toEqual(parts);
  expect(heard.map((event) => event.text)).toEqual(["hm", "hm", "a", "b", "c"]);
});

test("an id that is used again starts a new segment, and nothing shows after an error", async () => {
  const error = { type: "error", error: "broken" };
  const { heard } = await through([START, text("a"), END, START, text("b"), error, text("c")]);
  expect(heard.map((event) => `${event.segment} ${event.text}`)).toEqual(["text-1 a", "text-2 b"]);
});

import { expect, it, onTestFinished } from "vitest";
import { MODEL_PROFILES, startModelServer } from "../internal.ts";

const user = (content) => ({ role: "user", content });
const result = (id) => ({ role: "tool", tool_call_id: id, content: "42" });
const calling = (id, fields = {}, args = "{}") => ({
  role: "assistant",
  tool_calls: [{ id, type: "function", function: { name: "look", arguments: args } }],
  ...fields,
});
const ID = "abcdefghi";
const afterCall = (...more) => ({ messages: [user("Hi"), calling(ID, ...more), result(ID)] });
const offering = (parameters) => ({ tools: [{ function: { name: "look", parameters } }] });

/** A server that has sent one step, with reasoning and a call. */
async function serverOf(name, path, first, options) {
  const step = { reasoning: "Hm.", calls: [{ id: ID, name: "look", args: {} }] };
  const server = await startModelServer(MODEL_PROFILES[name], () => step, options);
  onTestFinished(() => server.close());
  async function post(fields, headers) {
    const body = JSON.stringify({ ...first, ...fields });
    const response = await fetch(server.baseUrl + path, { method: "POST", body, headers });
    return `${response.status} ${await response.text()}`;
  }
  expect(await post()).toMatch(/^200/);
  return post;
}

it.each([
  ["openai-chat", { max_tokens: 5 }, /^400.*max_completion_tokens/],
  ["openai-chat", { messages: [user("Hi"), calling(ID), user("Well?")] }, /^400.*must be followed/],
  ["azure", { stream_options: {} }, /^400.*stream_options/],
  ["google-chat", afterCall(), /^400 \[.*thought_signature/],
  ["google-chat", offering({ properties: { n: { exclusiveMinimum: 0 } } }), /^400.*exclusiveMin/],
  ["openrouter", afterCall({ reasoning_details: [{ text: "Hm." }] }), /^400.*signature/],
  ["deepseek", afterCall({ reasoning_content: "Other" }), /^400.*passed back/],
  ["deepseek", afterCall({ reasoning_content: "Hm." }), /^200/],
  ["moonshot", afterCall(), /^400.*is missing/],
  ["groq", afterCall({ reasoning_content: "Hm." }), /^400.*'reasoning_content' is unsupported/],
  ["groq", afterCall({ reasoning: "Hm." }), /^200/],
  ["mistral", afterCall({ reasoning_content: "Hm." }), /^422.*extra_forbidden/],
  ["mistral", { messages: [user("Hi"), calling("call_1"), result("call_1")] }, /^400.*length of 9/],
  ["mistral", { messages: [...afterCall().messages, user("And")] }, /^400.*after role 'tool'/],
  ["xai", offering({ properties: { a: { minLength: 1 } } }), /^400/],
  ["ollama", afterCall({}, "{"), /^400.*invalid tool call arguments/],
  ["vllm", { messages: [user("Hi"), user("Hello")] }, /^400.*alternate/],
  ["llama.cpp", { messages: [...afterCall().messages, user("And")] }, /^500.*alternate/],
  ["lm-studio", offering({ type: "object" }), /^400.*properties/],
  ["together", { messages: [user("word ".repeat(100))] }, /^400.*context length is 100 /],
])("%s answers %j with %s", async (name, fields, expected) => {
  const first = { model: "m", messages: [user("Hi")] };
  const post = await serverOf(name, "/chat/completions", first, { contextTokens: 100 });
  expect(await post(fields)).toMatch(expected);
});

it("binds Claude's thinking to what came before it, unless it may be dropped", async () => {
  const first = { model: "m", max_tokens: 5, system: "A", messages: [user("Hi")] };
  const post = await serverOf("anthropic", "/messages", first);
  const content = [
    { type: "thinking", thinking: "Hm.", signature: btoa("signature 0") },
    { type: "tool_use", id: ID, name: "look", input: {} },
  ];
  const told = user([{ type: "tool_result", tool_use_id: ID, content: "42" }]);
  const messages = [user("Hi"), { role: "assistant", content }, told];
  const thinking = { block_binding: { prefix_mismatch_behavior: "drop_block" } };
  const beta = { "anthropic-beta": "thinking-binding-controls-2026-08-01" };

  expect(await post({ messages, system: "B" })).toMatch(/^400.*different conversation/);
  expect(await post({ messages, system: "B", thinking })).toMatch(/^400.*Extra inputs/);
  expect(await post({ messages, system: "B", thinking }, beta)).toMatch(/^200/);
});

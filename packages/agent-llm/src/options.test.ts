import { expect, it } from "vitest";
import { llmAgentSchema } from "./index.ts";

const valid = { baseUrl: "http://127.0.0.1:11434/v1", model: "qwen3" };

it("takes a number written as a string", () => {
  expect(llmAgentSchema.parse({ ...valid, maxSteps: "5" })).toEqual({ ...valid, maxSteps: 5 });
});

it.each([
  ["workspace", { tools: ["grep"] }],
  ["tools.0", { tools: ["gerp"], workspace: "/w" }],
  ["baseUrl", { baseUrl: undefined }],
  ["baseUrl", { baseUrl: "localhost:11434" }],
  ["baseUrl", { baseUrl: "http://me:secret@127.0.0.1/v1" }],
  ["apiKey", { provider: "anthropic", baseUrl: undefined }],
  ["apiKey", { provider: "google", baseUrl: undefined }],
  ["takesAudio", { provider: "openai", takesAudio: true }],
  ["providerOptions.openai", { providerOptions: { openai: {} } }],
  ["providerOptions.temperature", { providerOptions: { temperature: 0.2 } }],
  ["policy.bsh", { policy: { bsh: "block" } }],
  ["subAgents.0", { subAgents: ["progress_report"] }],
  ["subAgents.1", { subAgents: ["a b", "a_b"] }],
  ["maxSteps", { maxSteps: 0 }],
  ["", { modle: "x" }],
])("finds one fault, at '%s', in %j", (path, change) => {
  const { error } = llmAgentSchema.safeParse({ ...valid, ...change });
  expect(error.issues.map((issue) => issue.path.join("."))).toEqual([path]);
});

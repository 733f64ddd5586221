import { expect, it } from "vitest";
import { classifyError } from "./classify-error.ts";
import { AgentError } from "./failure.ts";

/** As the AI SDK throws it, with the server's code only in the body. */
const refusal = (statusCode, message, fields = {}) =>
  Object.assign(new Error(message), {
    name: "AI_APICallError",
    statusCode,
    responseBody: JSON.stringify({ error: { ...fields, message } }),
  });
const QUOTA = "You exceeded your current quota, please check your plan and billing details.";

it.each([
  ["no_credit", 429, QUOTA, { code: "insufficient_quota" }],
  ["no_credit", 400, "Your credit balance is too low to access the Anthropic API."],
  ["no_credit", 402, "Payment Required"],
  ["too_long", 400, "prompt is too long: 213462 tokens > 200000 maximum"],
  ["too_long", 400, "This model's maximum context length is 8192 tokens."],
  ["too_long", 400, "the request exceeds the available context size, try increasing it"],
  ["too_long", 400, "The input token count (1196265) exceeds the maximum number of tokens"],
  ["unknown_model", 404, "model: claude-x", { type: "not_found_error" }],
  ["unknown_model", 404, "model 'llama2' not found, try pulling it first"],
  ["unknown_model", 404, "The model `gpt-x` does not exist or you do not have access to it."],
  ["unknown_model", 404, "models/gemini-x is not found for API version v1beta"],
  ["unsupported_file", 404, "No endpoints found that support image input"],
  ["unsupported_file", 400, "Invalid content type. image_url is only supported by certain models."],
  ["unsupported_file", 400, "Model does not support images. Please use a model that does."],
  [undefined, 429, QUOTA, { status: "RESOURCE_EXHAUSTED" }],
  [undefined, 404, "404 page not found"],
  [undefined, 401, "Incorrect API key provided"],
])("finds the hint %s in %i %s", (hint, ...response) => {
  const [status, message, fields] = response;
  expect(classifyError({ lastError: refusal(status, message, fields) }).hint).toBe(hint);
});

it("finds a file that the AI SDK itself refuses", () => {
  const message = "'file part media type application/zip' functionality not supported.";
  const error = Object.assign(new Error(message), { name: "AI_UnsupportedFunctionalityError" });
  expect(classifyError(error).hint).toBe("unsupported_file");
});

it("keeps an AgentError's hint, and guesses none for a program's own error", () => {
  expect(classifyError(new AgentError("limit", "no", { hint: "too_long" })).hint).toBe("too_long");
  expect(classifyError(new Error("Insufficient balance")).hint).toBeUndefined();
});

it("reads the `status` of the openai package's errors", () => {
  expect(classifyError(Object.assign(new Error("no"), { status: 401 })).kind).toBe("auth");
});

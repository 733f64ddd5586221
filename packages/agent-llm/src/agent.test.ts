import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { LLMock } from "@copilotkit/aimock";
import { silentLogger } from "@underway/core";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { createLlmAgent, llmAgentSchema } from "./index.ts";
import { run } from "./testing/run.ts";

const KEY = "sk-test-0123456789";
const workspace = fileURLToPath(new URL("../sample", import.meta.url));
const reading = (path) => ({ name: "read_file", arguments: JSON.stringify({ path }) });
const afterTools = { predicate: ({ messages }) => messages.at(-1).role === "tool" };

const printed = ["log", "info", "warn", "error"].map((level) => vi.spyOn(console, level));
beforeAll(() => void vi.stubEnv("ANTHROPIC_API_KEY", "ambient-key"));
afterAll(() => void vi.unstubAllEnvs());

describe.concurrent.each(["openai-compatible", "anthropic"])("an llm agent on %s", (provider) => {
  async function setUp({ onTestFinished }, options = {}) {
    const mock = new LLMock({ port: 0, host: "127.0.0.1", logLevel: "silent" });
    await mock.start();
    onTestFinished(async () => {
      await mock.stop().catch(() => {});
      expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
    });
    const config = { provider, baseUrl: `${mock.url}/v1`, model: "m", apiKey: KEY, ...options };
    const environment = { logger: silentLogger, protectedPaths: [] };
    return { mock, agent: createLlmAgent(llmAgentSchema.parse(config), environment) };
  }

  it("is sent images and PDFs as parts, text as text, and the quoted message", async (test) => {
    const bodies = [];
    const server = createServer((request, response) => {
      bodies.push(json(request).finally(() => response.writeHead(400).end("{}")));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    test.onTestFinished(() => void server.close());
    const { agent } = await setUp(test, { baseUrl: `http://127.0.0.1:${server.address().port}` });
    const attachments = [
      { name: "a.png", mediaType: "image/png", data: btoa("picture") },
      { name: "b.pdf", mediaType: "application/pdf", data: btoa("paper") },
      { name: "c.py", mediaType: "application/octet-stream", data: btoa("pass") },
    ];
    await run(agent, { text: "", attachments, replyTo: { text: "Earlier" } });
    const [quote, image, paper, code] = (await bodies[0]).messages.at(-1).content;
    expect([quote.text, code.text]).toEqual([
      expect.stringContaining("In reply to a message:\n> Earlier\n\n"),
      "Attached file c.py:\npass",
    ]);
    expect(JSON.stringify(image)).toContain(btoa("picture"));
    expect(JSON.stringify(paper)).toContain(btoa("paper"));
  });

  it("streams an answer to the conversation so far", async (test) => {
    const { mock, agent } = await setUp(test, { system: "Be brief." });
    const usage = { prompt_tokens: 5, completion_tokens: 2, input_tokens: 5, output_tokens: 2 };
    mock.on({}, { content: "Good morning", reasoning: "Greet.", usage }, { chunkSize: 4 });
    const history = [
      { role: "user", text: "Before" },
      { role: "assistant", text: "Earlier" },
      { role: "assistant", text: " " },
    ];
    const { all, text, thinking, end } = await run(agent, { history, replyTo: { text: "Q" } });
    expect([text, thinking, end.outcome]).toEqual(["Good morning", "Greet.", "completed"]);
    expect(all("text_delta")).toHaveLength(3);
    expect(all("usage")).toMatchObject([{ inputTokens: 5, outputTokens: 2 }]);
    expect(mock.getLastRequest().body.messages.map((message) => message.content)).toEqual([
      "Be brief.",
      "Before",
      "Earlier",
      expect.stringMatching(/In reply to a message:\n> Q\n\n.*:\nHi$/),
    ]);
  });

  it("runs tools, and tells the model of a blocked one", async (test) => {
    const { mock, agent } = await setUp(test, { workspace, tools: ["read_file"] });
    mock.on(afterTools, { content: "Done." });
    mock.on({}, { content: "Looking.", toolCalls: [reading("menu.csv"), reading("../x")] });
    const { all, text, end } = await run(agent);
    expect([text, end.outcome]).toEqual(["Looking.Done.", "completed"]);
    expect(new Set(all("text_delta").map((event) => event.segment)).size).toBe(2);
    expect(
      all("tool_execution_end")
        .map((event) => event.status)
        .sort((a, b) => a.localeCompare(b)),
    ).toEqual(["blocked", "success"]);
    const told = JSON.stringify(mock.getLastRequest().body.messages);
    expect(told).toContain("croissant");
    expect(told).toContain("../x is outside the workspace");
  });

  it("makes the model answer on its last step, and fails if it will not", async (test) => {
    const { mock, agent } = await setUp(test, { workspace, tools: ["read_file"], maxSteps: 2 });
    mock.on({}, { toolCalls: [reading("menu.csv")] });
    const { end } = await run(agent);
    const wasTold = mock
      .getRequests()
      .map(({ body }) => JSON.stringify(body).includes("Answer now"));
    expect(wasTold).toEqual([false, true]);
    expect(end).toMatchObject({ outcome: "failed", error: { kind: "limit" } });
  });

  it.for([
    [401, "auth"],
    [429, "rate_limit"],
    [404, "provider"],
  ])("names the cause of HTTP %i, without the key", async ([status, kind], test) => {
    const { mock, agent } = await setUp(test);
    mock.on({}, { status, retryAfter: 0, error: { message: `Refused ${KEY}` } });
    const { end } = await run(agent);
    expect(end).toMatchObject({ outcome: "failed", error: { kind } });
    expect(end.error.message).toMatch(new RegExp(`HTTP ${status}.*Refused \\[apiKey\\]$`));
  });

  it.for([
    [404, { type: "not_found_error", message: "model: x" }, "unknown_model"],
    [400, { type: "insufficient_quota", message: "Check your plan." }, "no_credit"],
  ])("finds the hint in the body of HTTP %i", async ([status, error, hint], test) => {
    const { mock, agent } = await setUp(test);
    mock.on({}, { status, error });
    expect((await run(agent)).state.end.hint).toBe(hint);
  });

  it("says that the model is unreachable", async (test) => {
    const { mock, agent } = await setUp(test);
    await mock.stop();
    expect((await run(agent)).end).toMatchObject({
      outcome: "failed",
      error: { kind: "unreachable", message: expect.stringContaining("ECONNREFUSED") },
    });
  });

  it("keeps the text of a cut connection, as interrupted", async (test) => {
    const { mock, agent } = await setUp(test);
    const pace = { chunkSize: 5, latency: 30, truncateAfterChunks: 6 };
    mock.on({}, { content: "The refund is 450 euros, paid on the first of the month." }, pace);
    const { text, end } = await run(agent);
    expect(text).toMatch(/^The r/);
    expect(end.outcome).toBe("interrupted");
  });

  it("does not pass off a truncated answer as whole", async (test) => {
    const { mock, agent } = await setUp(test);
    mock.on({}, { content: "The refund is 4", finishReason: "length" });
    expect((await run(agent)).end).toMatchObject({ outcome: "failed", error: { kind: "limit" } });
  });

  it("stops in mid-answer", async (test) => {
    const { mock, agent } = await setUp(test);
    mock.on({}, { content: "word ".repeat(500) }, { chunkSize: 5, latency: 20 });
    const { text, end } = await run(agent, {}, (_, stop) => stop());
    expect(text.length).toBeLessThan(2500);
    expect(end).toEqual({ type: "run_end", outcome: "stopped" });
  });

  it("sends no key from the environment, and forbids tools on the last step", async (test) => {
    const fetched = vi.spyOn(globalThis, "fetch");
    const options = { apiKey: undefined, workspace, tools: ["glob"], maxSteps: 1 };
    const { mock, agent } = await setUp(test, options);
    mock.on({}, { content: "Hello" });
    const url = mock.url;
    expect((await run(agent)).text).toBe("Hello");
    // The agent's warm-up may have called `fetch` too, with no tools.
    const [, sent] = fetched.mock.calls.find(
      ([target, { body }]) => target.startsWith(`${url}/`) && body.includes("glob"),
    );
    expect(JSON.stringify(sent.headers)).not.toContain("ambient-key");
    expect(sent.body).toMatch(/"tool_choice":(\{"type":)?"none"/);
  });
});

it("takes audio only if its owner says so, and only as WAV or MP3", async (test) => {
  const bodies = [];
  const server = createServer((request, response) => {
    bodies.push(json(request).finally(() => response.writeHead(400).end("{}")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.onTestFinished(() => void server.close());
  const config = { model: "m", baseUrl: `http://127.0.0.1:${server.address().port}` };
  const environment = { logger: silentLogger, protectedPaths: [] };
  const agent = createLlmAgent({ ...config, takesAudio: true }, environment);
  expect(["audio/x-wav", "audio/ogg"].map(agent.takesAudio)).toEqual([true, false]);
  expect(createLlmAgent(config, environment).takesAudio("audio/wav")).toBe(false);

  const data = btoa("sound");
  await run(agent, { text: "", attachments: [{ name: "a", mediaType: "audio/x-wav", data }] });
  expect((await bodies[0]).messages.at(-1).content).toEqual([
    { type: "input_audio", input_audio: { data, format: "wav" } },
  ]);
});

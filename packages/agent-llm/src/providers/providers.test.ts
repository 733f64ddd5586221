import { MODEL_PROFILES } from "@underway/simulator/internal";
import { describe, expect, it, vi } from "vitest";
import { run } from "../testing/run.ts";
import { agentOn, SERVICES } from "../testing/services.ts";
import { PLAIN_SCHEMAS } from "./plain-schemas.ts";
import { StepFields } from "./step-fields.ts";

const tools = ["glob"];
const STEP = { reasoning: "Hm.", calls: [{ name: "glob", args: { pattern: "*" } }] };
const DONE = { text: "Done." };
const CLAUDE = ["anthropic", "anthropic"];

/** The profile's server, which also refuses every request whose body matches `pattern`. */
function refusing(name, pattern, message) {
  const check = ({ body }) => (pattern.test(JSON.stringify(body)) ? message : undefined);
  const profile = MODEL_PROFILES[name];
  const provider = name === "anthropic" ? name : "openai-compatible";
  return [{ ...profile, rules: [{ check, status: 400 }, ...profile.rules] }, provider];
}

describe.concurrent("a server that has no profile", () => {
  it.for([
    ["ollama", /"reasoning":/, "Extra inputs are not permitted, field: 'messages[1].reasoning'"],
    ["xai", /reasoning_content/, "messages.1.reasoning_content: Extra inputs are not permitted"],
    ["ollama", /"tool_choice"/, "Unsupported parameter: tool_choice"],
    ["ollama", /"content":null/, "invalid message content type: <nil>"],
    [
      "ollama",
      /"role":"tool"(?!.*"name":"glob"\}\])/,
      "function_response.name: Name cannot be empty.",
    ],
    ["anthropic", /cache_control/, "cache_control: Extra inputs are not permitted"],
    ["anthropic", /block_binding/, "thinking.type: Field required"],
  ])("is like %s but refuses %s, and is sent it only once", async ([name, ...rule], test) => {
    const script = ({ toolResults }) => (toolResults.length > 0 ? DONE : STEP);
    const { agent, server } = await agentOn(test, refusing(name, ...rule), { tools }, script);
    expect([(await run(agent)).answer, (await run(agent)).answer]).toEqual(["Done.", "Done."]);
    expect(server.refused.filter((message) => message === rule[1])).toHaveLength(1);
  });

  it("is not asked for ever, and a change that did not help is forgotten", async (test) => {
    const error = { status: 400, message: "Unknown schema, stream_options or tool_choice" };
    const script = ({ userText }) => (userText === "Hi" ? { error } : DONE);
    const { agent, server } = await agentOn(test, ["ollama"], { tools }, script);
    expect([(await run(agent)).end.outcome, server.prompts.length]).toEqual(["failed", 4]);
    await run(agent, { text: "Again" });
    expect(server.prompts.at(-1).body).toEqual({
      ...server.prompts[0].body,
      messages: [{ role: "user", content: "Again" }],
    });
  });

  it("is sent a text file in one string with the message, if it takes no parts", async (test) => {
    const service = refusing("groq", /"content":\[/, "messages[0].content must be a string");
    const { agent, server } = await agentOn(test, service, {}, [DONE]);
    await run(agent, { attachments: [{ name: "a", mediaType: "text/plain", data: btoa("B") }] });
    expect(server.prompts[0].body.messages[0].content).toBe("Hi\n\nAttached file a:\nB");
  });
});

it.concurrent.for([
  [["ollama"], '{"pattern": '],
  [["ollama"], '["*"]'],
  [CLAUDE, '{"pattern": '],
  [CLAUDE, '"*"'],
])("answers on %j after a call whose arguments were %s", async ([service, args], test) => {
  const turns = [{ calls: [{ name: "glob", args }] }, DONE];
  const { agent } = await agentOn(test, service, { tools }, turns);
  const { steps, answer } = await run(agent);
  expect([steps, answer]).toEqual([["glob failed"], "Done."]);
});

describe.concurrent("Claude", () => {
  it("has its prompt cached, unless that is turned off", async (test) => {
    const sent = async (anthropic) => {
      const options = { providerOptions: { anthropic } };
      const { agent, server } = await agentOn(test, CLAUDE, options, [DONE]);
      await run(agent);
      return server.prompts[0].body.cache_control;
    };
    expect(await sent({})).toEqual({ type: "ephemeral" });
    expect(await sent({ cacheControl: null })).toBeUndefined();
  });

  it.for([
    [undefined, "Hm."],
    [{ type: "adaptive" }, "Hm."],
    [{ type: "between_tools" }, undefined],
  ])("answers after a changed prompt with the thinking %j", async ([thinking, kept], test) => {
    const providerOptions = { anthropic: thinking ? { thinking } : {} };
    const options = { tools, maxSteps: 2, providerOptions };
    const { agent, server } = await agentOn(test, CLAUDE, options, [STEP, DONE]);
    expect((await run(agent)).answer).toBe("Done.");
    expect(server.prompts[1].turns[1].reasoning).toBe(kept);
    expect(server.refused).toHaveLength(kept ? 0 : 1);
  });
});

describe.concurrent("each provider", () => {
  it.for([
    [
      "groq",
      "openai-compatible",
      { top_p: 0.5, reasoningEffort: "low" },
      { top_p: 0.5, reasoning_effort: "low" },
    ],
    ["anthropic", "anthropic", { effort: "low" }, { output_config: { effort: "low" } }],
    [
      "openai-responses",
      "openai",
      { reasoningEffort: "low" },
      { reasoning: { effort: "low" }, store: false },
    ],
    [
      "google",
      "google",
      { thinkingConfig: { includeThoughts: true } },
      { generationConfig: { thinkingConfig: { includeThoughts: true } } },
    ],
    [
      "openrouter",
      "openrouter",
      { reasoning: { effort: "low" } },
      { reasoning: { effort: "low" } },
    ],
  ])("sends %s the key and the options of %s", async ([name, provider, given, sent], test) => {
    const options = { apiKey: "the-key", providerOptions: { [provider]: given } };
    const { agent, server } = await agentOn(test, [name, provider], options, [DONE]);
    expect((await run(agent)).all("usage")).toMatchObject([{ outputTokens: 1 }]);
    expect(server.prompts[0].body).toMatchObject(sent);
    expect(JSON.stringify(server.prompts[0].headers)).toContain("the-key");
  });
});

it("takes no key from the environment", async (test) => {
  for (const name of ["ANTHROPIC", "OPENAI", "GOOGLE_GENERATIVE_AI", "OPENROUTER"]) {
    vi.stubEnv(`${name}_API_KEY`, "ambient-key");
  }
  test.onTestFinished(() => void vi.unstubAllEnvs());
  for (const service of SERVICES.filter(([, provider]) => provider !== "openai-compatible")) {
    const { agent, server } = await agentOn(test, service, {}, [DONE]);
    await run(agent);
    expect(JSON.stringify(server.prompts[0].headers)).not.toContain("ambient-key");
  }
});

it("puts together what a server attaches to a step, and leaves out what is the stream's", () => {
  const fields = new StepFields();
  const text = (more) => ({ reasoning_details: [{ type: "reasoning.text", index: 0, ...more }] });
  const sealed = (data) => ({ type: "reasoning.encrypted", index: 0, data });
  for (const delta of [
    { ...text({ text: "A", signature: "" }), channel: "analysis", reasoning_content: null },
    { ...text({ text: "B" }), reasoning_opaque: "x" },
    text({ signature: "S" }),
    { reasoning_details: [sealed("1"), sealed("2")] },
    { tool_calls: [{ id: "", function: { name: "a" }, extra_content: { one: 1 } }] },
    { tool_calls: [{ id: "b", index: 1, function: { name: "b" } }] },
    { tool_calls: [{ index: 1, function: { arguments: "{}" }, signature: "late" }] },
  ]) {
    fields.add({ choices: [{ delta }] });
  }
  expect(fields.message).toEqual({
    reasoning_opaque: "x",
    reasoning_details: [
      ...text({ text: "AB", signature: "S" }).reasoning_details,
      sealed("1"),
      sealed("2"),
    ],
  });
  expect([fields.ofCall("made-up", 0), fields.ofCall("b", 1)]).toEqual([
    { extra_content: { one: 1 } },
    { signature: "late" },
  ]);
});

it("makes a schema plain without losing a property, even one named like a keyword", () => {
  const node = { type: "object", properties: { next: { $ref: "#/$defs/node" } } };
  const parameters = {
    $defs: { node },
    allOf: [{ properties: { id: { type: "integer", exclusiveMinimum: 0 } }, required: ["id"] }],
    properties: {
      pattern: { type: ["string", "null"], pattern: "^a", description: "What" },
      mode: { oneOf: [{ type: "string", const: "a" }, { type: "array" }] },
      tree: { anyOf: [{ $ref: "#/$defs/node" }, { type: "null" }] },
    },
    required: ["mode"],
  };
  const around = (next) => ({ type: "object", properties: { next } });
  const body = PLAIN_SCHEMAS.edit({ tools: [{ function: { parameters } }] });
  expect(body.tools[0].function.parameters).toEqual({
    type: "object",
    properties: {
      id: { type: "integer" },
      pattern: { type: "string", description: "What" },
      mode: {
        anyOf: [
          { type: "string", enum: ["a"] },
          { type: "array", items: {} },
        ],
      },
      tree: around(around(around({ type: "object" }))),
    },
    required: ["id", "mode"],
  });
});

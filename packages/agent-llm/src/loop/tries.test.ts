import { silentLogger } from "@underway/core";
import { APICallError } from "ai";
import { Subscription } from "rxjs";
import { describe, expect, it } from "vitest";
import { createLlmAgent } from "../agent.ts";
import { run } from "../testing/run.ts";
import { agentOn } from "../testing/services.ts";
import { rawCallAt } from "./raw-calls.ts";
import { refusalOf } from "./refusal.ts";

const CHAT = ["deepseek", "openai-compatible"];
const ONE_OF_EACH_API = [
  CHAT,
  ["anthropic", "anthropic"],
  ["openai-responses", "openai"],
  ["google", "google"],
  ["openrouter", "openrouter"],
];
const WHOLE = { text: ["The total ", "is 4."] };
const OVERLOADED = { status: 529, code: "overloaded_error", message: "Overloaded" };
const limited = (headers, more) => ({ error: { status: 429, message: "Slow", headers, ...more } });

describe.concurrent.each(ONE_OF_EACH_API)("a step on %s", (...service) => {
  it("keeps the wait that the server names, and announces it", async (test) => {
    const script = [limited({ "retry-after": "90" }), WHOLE];
    const { agent, waits } = await agentOn(test, service, {}, script);
    const { answer, all } = await run(agent);
    expect([answer, waits]).toEqual(["The total is 4.", [90_000]]);
    expect(all("agent_update")).toEqual([{ type: "agent_update", retryInMs: 90_000 }]);
  });

  it.for(["", "The total was"])("is tried again when overloaded after %j", async (text, test) => {
    const { agent, waits } = await agentOn(test, service, {}, [{ text, error: OVERLOADED }, WHOLE]);
    const { answer, end } = await run(agent);
    expect([answer, end.outcome, waits]).toEqual(["The total is 4.", "completed", [2000]]);
  });

  it.for([
    ["length", "cut_off"],
    ["error", undefined],
  ])("keeps the text that ends with %s, and fails", async ([finish, hint], test) => {
    const { agent } = await agentOn(test, service, {}, [{ text: "The total is", finish }]);
    const { answer, state } = await run(agent);
    expect([answer, state.end.outcome, state.end.hint]).toEqual(["The total is", "failed", hint]);
  });

  it("keeps text whole around reasoning", async (test) => {
    const text = ["The par", { reasoning: "Hmm" }, "cel is", { reasoning: "so" }, " late."];
    const { agent } = await agentOn(test, service, {}, [{ text }]);
    expect((await run(agent)).answer).toBe("The parcel is late.");
  });
});

describe.concurrent("a step", () => {
  const date = "Tue, 01 Sep 2026 10:00:00 GMT";

  it.for([
    [[1500], limited({ "retry-after-ms": "1500", "retry-after": "2" })],
    [[120_000], limited({ date, "retry-after": date.replace(":00:", ":02:") })],
    [[2000], limited({ "retry-after": "soon" })],
    [[2000], limited({ "retry-after": "-5" })],
    [[], limited({ "retry-after": "3600" })],
    [[], limited({}, { code: "insufficient_quota" })],
    [[], { error: { status: 401, message: "No" } }],
  ])("waits %j after %j", async ([expected, refusal], test) => {
    const { agent, waits } = await agentOn(test, CHAT, {}, [refusal, WHOLE]);
    const { end } = await run(agent);
    expect([waits, end.outcome]).toEqual([expected, expected.length > 0 ? "completed" : "failed"]);
  });

  it("waits as long as Gemini's body says", () => {
    const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "34s" }];
    const responseBody = JSON.stringify({ error: { details } });
    const error = new APICallError({ message: "Slow", statusCode: 429, responseBody });
    expect(refusalOf(error)).toEqual({ cause: "passing", waitMs: 34_000 });
  });

  it("is not tried again after Stop in a wait", async (test) => {
    const { config, server } = await agentOn(test, CHAT, {}, [limited({ "retry-after": "90" })]);
    let timer;
    const scheduler = { now: () => 0, schedule: () => (timer = new Subscription()) };
    const agent = createLlmAgent(config, { logger: silentLogger, protectedPaths: [], scheduler });
    const { end } = await run(agent, {}, (event, stop) => event.retryInMs && setTimeout(stop));
    expect([end.outcome, timer.closed, server.prompts.length]).toEqual(["stopped", true, 1]);
  });

  it("keeps the last half text once, if every try fails", async (test) => {
    const script = ["One", "Two", ""].map((text) => ({ text, error: OVERLOADED }));
    const { agent, waits } = await agentOn(test, CHAT, {}, script);
    const { answer, end } = await run(agent);
    expect([answer, end.outcome, waits]).toEqual(["Two", "failed", [2000, 4000]]);
  });

  it("takes back half a text for a try that only calls, and no earlier step's", async (test) => {
    const calls = [{ name: "glob", args: { pattern: "*" } }];
    const half = { text: "Half", calls, error: OVERLOADED };
    const script = [{ text: "Looking.", calls }, half, { calls }, WHOLE];
    const { agent } = await agentOn(test, CHAT, { tools: ["glob"] }, script);
    const { answer, steps } = await run(agent);
    expect([answer, steps.length]).toEqual(["Looking.\n\nThe total is 4.", 2]);
  });

  const CALL = '{"name": "glob", "arguments": {"pattern": "*"}}';

  it("fails on a raw call, which is never shown", async (test) => {
    const text = `\n<tool_call>\n${CALL}\n${CALL}\n</tool_call>`.match(/[^]{1,3}/g);
    const { agent } = await agentOn(test, CHAT, { tools: ["glob"] }, [{ text }]);
    const { text: shown, steps, state } = await run(agent);
    expect([shown, steps, state.end.hint]).toEqual(["", [], "raw_tool_call"]);
    expect(state.end.error.message).toContain("does not parse tool calls");
  });

  it.for([
    [["I will look.\n", `<tool_call>${CALL}</tool_call>`], "I will look.", "failed"],
    [["[1]", " is a list."], "[1] is a list.", "completed"],
  ])("makes of %j the answer %j", async ([text, expected, outcome], test) => {
    const { agent } = await agentOn(test, CHAT, { tools: ["glob"] }, [{ text }]);
    const { answer, end } = await run(agent);
    expect([answer, end.outcome]).toEqual([expected, outcome]);
  });

  it.each([
    CALL,
    `\`\`\`json\n${CALL}\n\`\`\``,
    '[glob(pattern="*")]',
    "<tool_call>glob\n<arg_key>pattern</arg_key>",
    "<tool_call>\n<function=glob>\n<parameter=pattern>",
    '<function=glob>{"pattern": "*"}</function>',
    `<|python_tag|>${CALL}`,
    `[TOOL_CALLS][${CALL}]`,
    '[TOOL_CALLS]glob[ARGS]{"pattern": "*"}',
    "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>glob",
    '<｜｜DSML｜｜tool_calls><｜｜DSML｜｜invoke name="glob">',
    "<|tool_calls_section_begin|>",
    '<minimax:tool_call>\n<invoke name="glob">',
    "<|channel|>commentary to=functions.glob <|message|>{}",
    '```tool_code\nglob(pattern="*")\n```',
  ])("knows %j for a raw call", (text) => expect(rawCallAt(text, ["glob"])).toBe(0));

  it.each([
    "<tool_call> is the tag that Qwen uses for glob.",
    `Qwen writes:\n\`\`\`\n<tool_call>${CALL}</tool_call>\n\`\`\`\n[1]`,
    `It writes <tool_call>${CALL}</tool_call>`,
    '{"name": "Ann", "arguments": {"for": 1}}',
    "[glob](https://example.com) lists files.",
  ])("knows %j for an answer", (text) => expect(rawCallAt(text, ["glob"])).toBeUndefined());
});

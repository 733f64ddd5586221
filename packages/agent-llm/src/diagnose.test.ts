import { silentLogger } from "@underway/core";
import { it } from "vitest";
import { diagnoseLlmAgent } from "./index.ts";
import { agentOn, SERVICES } from "./testing/services.ts";

const CALL = { reasoning: "Hm.", calls: [{ name: "look_up_order", args: { order: "A1" } }] };
const refusal = (message, status = 400) => ({ error: { status, message } });

/** What the doctor says last, of a model that does `first` when offered a tool, and then `second`. */
async function lastFinding(test, service, first, second, options = { tools: ["glob"] }) {
  const script = ({ tools, toolResults: [result] }) => {
    if (tools.length === 0) return { text: "Yes" };
    return result === undefined ? first : (second ?? { text: result });
  };
  const { config } = await agentOn(test, service, { ...options, model: "gpt-5" }, script);
  const context = { logger: silentLogger, signal: new AbortController().signal };
  const findings = [];
  for await (const finding of diagnoseLlmAgent(config, context)) findings.push(finding);
  return `${findings.at(-1).level}: ${findings.at(-1).message}`;
}

const OLLAMA = ["ollama", "openai-compatible"];

it.concurrent.for(SERVICES)(
  "finds that a model calls tools on %s, through %s",
  async (service, test) => {
    test
      .expect(await lastFinding(test, service, CALL))
      .toBe("ok: The model gpt-5 calls a tool and reads its result");
  },
);

it.concurrent.for([
  [/^failure: .* offered a tool: .*does not support tools/, refusal("m does not support tools")],
  [/^failure: .* given a tool's result: .*Unknown role/, CALL, refusal("Unknown role: tool")],
  [/^failure: .* does not parse/, { text: '<tool_call>{"name": "look_up_order"}</tool_call>' }],
  [/^warning: .* did not call a tool/, { text: "I cannot." }],
  [/^warning: .* did not use its result/, CALL, { text: "It is on its way." }],
  [/^warning: .* could not be tried .*429/, refusal("Slow down", 429)],
])("says %s", async ([expected, first, second], test) => {
  test.expect(await lastFinding(test, OLLAMA, first, second)).toMatch(expected);
});

it("tries no tool for an agent that has none", async (test) => {
  const finding = await lastFinding(test, OLLAMA, refusal("No tools"), undefined, {});
  test.expect(finding).toBe("ok: The model gpt-5 answers");
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { silentLogger } from "@underway/core";
import { createLlmAgent, llmAgentSchema } from "../index.ts";

export const PROVIDERS = ["openai-compatible", "anthropic"];

export const call = (name, input) => ({ name, arguments: JSON.stringify(input) });

/** An agent in an empty workspace, whose model gives `turns` in order and then repeats the last. */
export async function agentWith(test, provider, options, turns, agents = {}) {
  const mock = new LLMock({ port: 0, host: "127.0.0.1", logLevel: "silent" });
  await mock.start();
  const workspace = mkdtempSync(join(tmpdir(), "underway-llm-"));
  const sent = [];
  mock.on({}, (body) => turns[Math.min(sent.push(body), turns.length) - 1]);

  const warnings = [];
  const logger = { ...silentLogger, warn: (_fields, message) => warnings.push(message) };
  const config = { provider, baseUrl: `${mock.url}/v1`, model: "m", workspace, ...options };
  const environment = { logger, protectedPaths: [], agents: new Map(Object.entries(agents)) };
  const agent = createLlmAgent(llmAgentSchema.parse(config), environment);
  test.onTestFinished(async () => {
    await Promise.all([agent.close(), mock.stop()]);
    rmSync(workspace, { recursive: true });
  });
  const told = () =>
    sent
      .at(-1)
      .messages.filter((message) => message.role === "tool")
      .map((message) => message.content);
  return { agent, workspace, sent, told, warnings };
}

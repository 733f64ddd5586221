import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { silentLogger } from "@underway/core";
import { MODEL_PROFILES, startModelServer } from "@underway/simulator/internal";
import { asyncScheduler } from "rxjs";
import { createLlmAgent, llmAgentSchema } from "../index.ts";

const OWN_API = { "openai-responses": "openai", anthropic: "anthropic", google: "google" };

/** Each profile, with each provider that can reach it. */
export const SERVICES = [
  ...Object.keys(MODEL_PROFILES).map((name) => [name, OWN_API[name] ?? "openai-compatible"]),
  ["openrouter", "openrouter"],
];

/**
 * An agent in an empty workspace, on a strict server. The profile is a name or an object. A script
 * that is a list gives its replies in order, and then repeats the last. The agent does not pause
 * between tries, and `waits` has how long it would have. `windowTokens` is the server's window.
 */
export async function agentOn(
  test,
  [named, provider],
  { windowTokens, ...options },
  script,
  agents = {},
) {
  const profile = MODEL_PROFILES[named] ?? named;
  const inOrder = (_, index) => script[Math.min(index, script.length - 1)];
  const server = await startModelServer(profile, Array.isArray(script) ? inOrder : script, {
    contextTokens: windowTokens,
  });
  const workspace = mkdtempSync(join(tmpdir(), "underway-llm-"));
  const warnings = [];
  const logger = { ...silentLogger, warn: (_fields, message) => warnings.push(message) };
  const { baseUrl } = server;
  const config = llmAgentSchema.parse({
    provider,
    baseUrl,
    model: profile.model,
    workspace,
    ...options,
  });
  const waits = [];
  const scheduler = {
    now: () => 0,
    schedule(work, delayMs, state) {
      waits.push(delayMs);
      return asyncScheduler.schedule(work, 0, state);
    },
  };
  const environment = {
    logger,
    scheduler,
    protectedPaths: [],
    agents: new Map(Object.entries(agents)),
  };
  const agent = createLlmAgent(config, environment);
  test.onTestFinished(async () => {
    await Promise.all([agent.close(), server.close()]);
    rmSync(workspace, { recursive: true });
  });
  return { agent, config, server, workspace, warnings, waits };
}

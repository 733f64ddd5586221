import { agentOn } from "./services.ts";

export const PROVIDERS = ["openai-compatible", "anthropic"];

export const call = (name, args) => ({ name, args });

/** An agent on one strict server of that provider's API, for tests that are not about the server. */
export async function agentWith(test, provider, options, turns, agents = {}) {
  const service = [provider === "anthropic" ? provider : "vllm", provider];
  const made = await agentOn(test, service, options, turns, agents);
  const sent = made.server.prompts;
  return { ...made, sent, told: () => sent.at(-1).toolResults };
}

export { createLlmAgent, type LlmAgent, type LlmEnvironment } from "./agent.ts";
export { createDemoAgent, type DemoAgentOptions } from "./demo/agent.ts";
export { diagnoseLlmAgent } from "./diagnose.ts";
export { type LlmAgentOptions, llmAgentSchema } from "./options.ts";

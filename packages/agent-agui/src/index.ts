export { createAgUiAgent } from "./agent.ts";
export { diagnoseAgUiAgent } from "./diagnose.ts";
export { type AgUiAgentOptions, agUiAgentSchema } from "./options.ts";

export { createAgUiAgent } from "./agent.ts";
export { type AgUiAgentOptions, agUiAgentSchema } from "./options.ts";

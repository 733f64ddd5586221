export { createA2aAgent } from "./agent.ts";
export { diagnoseA2aAgent } from "./diagnose.ts";
export { type A2aAgentOptions, a2aAgentSchema } from "./options.ts";

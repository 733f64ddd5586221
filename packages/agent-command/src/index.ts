export { diagnoseProgram as diagnoseCommandAgent } from "@underway/subprocess";
export { createCommandAgent } from "./agent.ts";
export { type CommandAgentOptions, commandAgentSchema } from "./options.ts";

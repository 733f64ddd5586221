export { diagnoseProgram as diagnoseAcpAgent } from "@underway/subprocess";
export { type AcpAgent, createAcpAgent } from "./agent.ts";
export { type AcpAgentOptions, acpAgentSchema } from "./options.ts";

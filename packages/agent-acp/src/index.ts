export { diagnoseProgram as diagnoseAcpAgent } from "@underway/subprocess";
export { type AcpAgent, type AcpEnvironment, createAcpAgent } from "./agent.ts";
export { type AcpAgentOptions, acpAgentSchema } from "./options.ts";

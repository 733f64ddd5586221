export { type AcpAgent, type AcpEnvironment, createAcpAgent } from "./agent.ts";
export { diagnoseAcpAgent } from "./diagnose.ts";
export { type AcpAgentOptions, acpAgentSchema } from "./options.ts";

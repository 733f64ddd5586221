// `@underway/core/readers`: turning what a framework streams into events.
export type { AiSdkRun } from "./ai-sdk-approvals.ts";
export { fromAiSdk } from "./ai-sdk.ts";
export type { LangGraphRun } from "./langgraph.ts";
export { fromLangGraph } from "./langgraph.ts";
export type { MastraRun } from "./mastra.ts";
export { fromMastra } from "./mastra.ts";
export type { OpenAiAgentsRun } from "./openai-agents.ts";
export { fromOpenAiAgents } from "./openai-agents.ts";
export { fromPiAgent } from "./pi-agent.ts";
export { runStep } from "./run-step.ts";
export { fromTextStream } from "./text-stream.ts";

// Writing another reader
export { classifyError } from "../classify-error.ts";
export type { CallDecision, Pause, ReaderContext, Reading } from "./create-reader.ts";
export { createReader } from "./create-reader.ts";

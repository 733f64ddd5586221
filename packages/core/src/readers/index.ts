// `@underway/core/readers`: turning what a framework streams into events.
export { classifyError } from "../classify-error.ts";
export { fromAiSdk } from "./ai-sdk.ts";
export { fromPiAgent } from "./pi-agent.ts";
export { fromTextStream } from "./text-stream.ts";

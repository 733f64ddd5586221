export type { ModelPrompt, ModelReply, ToolCall } from "./models/exchange.ts";
export { MODEL_PROFILES } from "./models/profiles/catalog.ts";
export type { ModelProfile } from "./models/profiles/profile.ts";
export { type ModelScript, type ModelServer, startModelServer } from "./models/start.ts";
export { type SentinelGroup, startSentinelGroup } from "./sentinel.ts";

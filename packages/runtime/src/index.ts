export { diagnoseAgent } from "./agents.ts";
export type { Channels } from "./channels.ts";
export { configSchemaText } from "./json-schema.ts";
export { createLogger } from "./logger.ts";
export { runProgram, UsageError, userPath } from "./program.ts";
export { runChannel } from "./run-channel.ts";
export { send, type SendOptions } from "./send.ts";
export { readConfig, serve, type ServeOptions } from "./serve.ts";
export { openStore } from "./store.ts";

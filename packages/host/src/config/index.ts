// `@underway/host/config`: reading, checking and describing `config.json`.
export { agentsOfAccount } from "./account-agents.ts";
export { type AccountDescription, type ConfigDescription, describeConfig } from "./describe.ts";
export { ConfigError } from "./errors.ts";
export { configJsonSchema } from "./json-schema.ts";
export { loadConfig } from "./load.ts";
export { loadStateConfig, type StateConfig } from "./state.ts";
export type {
  AccountConfig,
  AgentConfig,
  AgentOptionsSpec,
  AgentSource,
  ChannelSource,
  ChatSettings,
  Config,
  ConfigFault,
  EnabledAccount,
  LoadOptions,
} from "./types.ts";

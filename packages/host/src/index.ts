export {
  type AccountDescription,
  type ConfigDescription,
  describeConfig,
} from "./config/describe.ts";
export { ConfigError } from "./config/errors.ts";
export { configJsonSchema } from "./config/json-schema.ts";
export { loadConfig } from "./config/load.ts";
export { loadStateConfig, type StateConfig } from "./config/state.ts";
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
} from "./config/types.ts";
export { type Host, type HostOptions, startHost } from "./host.ts";
export type { Route } from "./http/route.ts";
export { type HttpServer, startHttp } from "./http/server.ts";
export { type PairedPerson, Pairings, type PendingCode } from "./access/pairings.ts";
export { type SendOptions, sendRun } from "./send.ts";
export type { Inbox, InboxItem, Posted } from "./store/inbox.ts";
export type { Lease, Leases, Member } from "./store/leases.ts";
export { createMemoryStore } from "./store/memory-store.ts";
export type { Change, Entry, Place, Store } from "./store/store.ts";
export { startTelemetry, type Telemetry } from "./telemetry/telemetry.ts";
export { webhookRoutes } from "./webhooks/routes.ts";

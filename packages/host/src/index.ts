// Serving a config's accounts
export { handOver, type HandOverOptions, type HandOverResult } from "./hand-over.ts";
export { type Host, type HostOptions, type RunningHost, startHost } from "./host.ts";
export { type PairedPerson, Pairings, type PendingCode } from "./intake/pairings.ts";
export { type SendOptions, sendRun } from "./send.ts";

// A host inside a bot of one's own
export { embeddedHost, type EmbeddedHostOptions } from "./embedded.ts";

// Webhooks, health checks and metrics
export type { Route } from "./http/route.ts";
export { type HttpServer, startHttp } from "./http/server.ts";
export { startTelemetry, type Telemetry } from "./telemetry/telemetry.ts";
export { webhookRoutes } from "./webhooks/routes.ts";

// The config and the store, which have subpaths too
export * from "./config/index.ts";
export * from "./store/index.ts";

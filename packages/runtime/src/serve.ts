import type { Agent, Logger } from "@underway/core";
import { redactingLogger } from "@underway/delivery";
import {
  type Config,
  loadConfig,
  type LoadOptions,
  startHost,
  startHttp,
  startTelemetry,
  type Store,
  type Telemetry,
  webhookRoutes,
} from "@underway/host";
import { agentSource, closeAgents, createAgents } from "./agents.ts";
import { type Channels, channelSource } from "./channels.ts";
import { allowShutdownGrace, survivingSideFailures, UsageError } from "./program.ts";
import { openStore } from "./store.ts";

/**
 * Reads and checks a config file, for `serve` or `send`. It loads the channels and types of agent
 * that the file uses, and makes no network call.
 *
 * @param channels The channels that the file may name without a `package` key.
 * @param select Each is `channel` or `channel/account`. By default every account is read.
 * @param env Where tokens and the file's variables are looked up.
 * @throws A `ConfigError` that lists every fault, each with its line.
 */
export function readConfig(
  file: string,
  channels: Channels,
  select: readonly string[] = [],
  env: LoadOptions["env"] = process.env,
): Promise<Config> {
  const sources = { channels: channelSource(channels), agents: agentSource };
  return loadConfig(file, { env, select, ...sources });
}

/** What `serve` needs besides the config. */
export interface ServeOptions {
  /** Such as one from `createLogger`. The config's secrets are removed from what it is given. */
  readonly logger: Logger;
  /** A folder in which each run's events are saved. */
  readonly recordDir?: string;
  /** Gives what answers in the place of each of the config's agents, as for watching its events. */
  readonly wrapAgent?: (agent: Agent) => Agent;
  /** Starts a clean shutdown. */
  readonly signal: AbortSignal;
}

/**
 * Does what `underway run` does: answers in the chats of the config's accounts until `signal`
 * aborts. Rejects if none of them can run. While it runs, an uncaught exception or an unhandled
 * rejection is logged and does not end the process.
 */
export async function serve(
  config: Config,
  options: ServeOptions & {
    /** Takes the place of the config's store. Whoever gives it closes it. */
    readonly store?: Store;
  },
): Promise<void> {
  if (!config.accounts.some((account) => account.enabled)) {
    throw new UsageError(`${config.file} has no enabled account to run.`);
  }
  await survivingSideFailures(redactingLogger(options.logger, config.secrets), () =>
    options.store ? serveWithHttp(options.store, config, options) : serveWithStore(config, options),
  );
}

async function serveWithStore(config: Config, options: ServeOptions): Promise<void> {
  // First of all, so that a second host is refused before it has started anything.
  const store = await openStore(config, {
    warn: (warning) => options.logger.warn({}, warning),
    waitUntil: options.signal,
  }).catch((error: unknown) => {
    if (!options.signal.aborted) throw error;
  });
  if (store) await serveWithHttp(store, config, options).finally(() => store.close());
}

/** Opens the ports before any account starts, and keeps them open until every account has stopped. */
async function serveWithHttp(store: Store, config: Config, options: ServeOptions): Promise<void> {
  const log = redactingLogger(options.logger, config.secrets);
  const telemetry = await startTelemetry(config, { store, logger: log });
  try {
    const routes = [...telemetry.routes, ...webhookRoutes(config.accounts, store, log)];
    const server = config.http && (await startHttp(config.http, routes, log));
    if (server) log.info({}, `HTTP is served at ${server.url}`);
    await serveFrom(store, config, { ...options, telemetry }).finally(() => server?.close());
  } finally {
    await telemetry.close();
  }
}

async function serveFrom(
  store: Store,
  config: Config,
  options: ServeOptions & { readonly telemetry: Telemetry },
): Promise<void> {
  const { signal, logger, wrapAgent = (agent) => agent } = options;
  const log = redactingLogger(logger, config.secrets);
  for (const note of config.notes) log.info({}, note);
  for (const warning of config.warnings) log.warn({}, warning);
  const agents = await createAgents(config, logger);
  if (signal.aborted) return closeAgents(agents, log);

  const host = startHost({
    config,
    agents: new Map(Array.from(agents, ([name, agent]) => [name, wrapAgent(agent)])),
    logger,
    recordDir: options.recordDir,
    store,
    telemetry: options.telemetry,
  });
  allowShutdownGrace(config.shutdownGraceMs ?? 0);
  const close = (): void => {
    log.info({}, "Shutting down");
    void host.close();
  };
  signal.addEventListener("abort", close);
  await host.ended;
  await closeAgents(agents, log);
  signal.removeEventListener("abort", close);
  if (!signal.aborted) throw new Error("No account can run. The log says why.");
}

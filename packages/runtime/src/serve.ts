import type { Logger } from "@underway/core";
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
import { allowShutdownGrace, UsageError } from "./program.ts";
import { openStore } from "./store.ts";

/** Reads a config file, loading the channels and types of agent that it uses. */
export function readConfig(
  file: string,
  channels: Channels,
  select: readonly string[] = [],
  env: LoadOptions["env"] = process.env,
): Promise<Config> {
  const sources = { channels: channelSource(channels), agents: agentSource };
  return loadConfig(file, { env, select, ...sources });
}

export interface ServeOptions {
  readonly logger: Logger;
  /** A folder in which each run's events are saved. */
  readonly recordDir?: string;
  /** Starts a clean shutdown. */
  readonly signal: AbortSignal;
}

/** Serves the config's accounts until `signal` aborts. Rejects if none of them can run. */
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
  if (options.store) return serveWithHttp(options.store, config, options);
  // First of all, so that a second host is refused before it has started anything.
  const store = await openStore(config, {
    warn: (warning) => options.logger.warn({}, warning),
    waitUntil: options.signal,
  }).catch((error: unknown) => {
    if (!options.signal.aborted) throw error;
  });
  if (store) await serveWithHttp(store, config, options).finally(() => store.close());
}

/** The ports are opened before anything is started, and answer until the last chat is final. */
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
  const { signal, logger } = options;
  const log = redactingLogger(logger, config.secrets);
  for (const note of config.notes) log.info({}, note);
  for (const warning of config.warnings) log.warn({}, warning);
  const agents = await createAgents(config, logger);
  if (signal.aborted) return closeAgents(agents, log);

  const host = startHost({
    config,
    agents,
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
  // One agent's forgotten promise must not end everybody else's runs.
  const report = (error: unknown): void => log.error({ error }, "A promise was left to reject");
  // After this nothing can be trusted for long, but the chats can still be told.
  let crashed = false;
  const crash = (error: unknown): void => {
    log.error({ error }, "An error was not caught");
    crashed = true;
    close();
  };
  signal.addEventListener("abort", close);
  process.on("unhandledRejection", report).on("uncaughtException", crash);
  await host.ended;
  await closeAgents(agents, log);
  process.off("unhandledRejection", report).off("uncaughtException", crash);
  signal.removeEventListener("abort", close);
  if (crashed) throw new Error("Stopped after an error that was not caught. The log has it.");
  if (!signal.aborted) throw new Error("No account can run. The log says why.");
}

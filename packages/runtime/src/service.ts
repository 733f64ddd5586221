import type { Agent, Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { redactingLogger } from "@underway/delivery/internal";
import {
  type AccountConfig,
  type Config,
  type Route,
  type RunningHost,
  startHost,
  startHttp,
  startTelemetry,
  type Store,
  type Telemetry,
  webhookRoutes,
} from "@underway/host";
import { AgentPool } from "./agent-pool.ts";
import { allowShutdownGrace, survivingSideFailures } from "./program.ts";
import { checkRunnable, reloadedConfig } from "./running-config.ts";
import { openStore } from "./store.ts";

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

/** A host with its store, its ports and its agents. */
export class Service {
  readonly #options: ServeOptions;
  readonly #log: Logger;
  readonly #agents: AgentPool;
  /** The reloads that have yet to close the agents which they replaced. */
  readonly #reloads = new Set<Promise<void>>();
  #config: Config;
  #host: RunningHost | undefined;
  #onStart = (_host: RunningHost): void => {};
  readonly #started = new Promise<RunningHost>((resolve) => (this.#onStart = resolve));

  constructor(config: Config, options: ServeOptions) {
    checkRunnable(config);
    this.#config = config;
    this.#options = options;
    this.#log = redactingLogger(options.logger, () => this.#config.secrets);
    this.#agents = new AgentPool(this.#log, options.wrapAgent);
  }

  run(given?: Store): Promise<void> {
    const { signal } = this.#options;
    return survivingSideFailures(this.#log, async () => {
      if (given) return this.#serveWithHttp(given);
      // First of all, so that a second host is refused before it has started anything.
      const store = await openStore(this.#config, {
        warn: (warning) => this.#log.warn({}, warning),
        waitUntil: signal,
      }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      if (store) await this.#serveWithHttp(store).finally(() => store.close());
    });
  }

  /** Resolves once the config is in force, which may be before its accounts restart. It never rejects. */
  async reload(read: () => Promise<Config>): Promise<void> {
    const host = await this.#started;
    if (this.#options.signal.aborted) return;
    try {
      const config = reloadedConfig(this.#config, await read());
      const agents = await this.#agents.load(config);
      this.#config = config;
      const restarted = host.reload({ config, agents });
      this.#logNotes();
      this.#log.info({}, "The config is reloaded");
      const closed = restarted
        .then(() => this.#agents.closeUnused((agent) => host.usesAgent(agent)))
        .finally(() => this.#reloads.delete(closed));
      this.#reloads.add(closed);
    } catch (error) {
      const { message } = toFailure(error);
      this.#log.error({}, `The config is not reloaded, and nothing has changed. ${message}`);
    }
  }

  /** Opens the ports before any account starts, and keeps them open until every account has stopped. */
  async #serveWithHttp(store: Store): Promise<void> {
    const log = this.#log;
    const { http, accounts } = this.#config;
    const secrets = (): Config["secrets"] => this.#config.secrets;
    const telemetry = await startTelemetry(this.#config, { store, logger: log, secrets });
    try {
      // A route counts its refusals, so it is kept for as long as its account is.
      const webhooks = new WeakMap<AccountConfig, Route[]>();
      const routesOf = (account: AccountConfig): Route[] => {
        const routes = webhooks.get(account) ?? webhookRoutes([account], store, log);
        webhooks.set(account, routes);
        return routes;
      };
      const routes = (): Route[] => [
        ...telemetry.routes,
        ...(this.#host?.accounts ?? accounts).flatMap(routesOf),
      ];
      const server = http && (await startHttp(http, routes, log));
      if (server) log.info({}, `HTTP is served at ${server.url}`);
      await this.#serve(store, telemetry).finally(() => server?.close());
    } finally {
      await telemetry.close();
    }
  }

  async #serve(store: Store, telemetry: Telemetry): Promise<void> {
    const { signal, logger, recordDir } = this.#options;
    const config = this.#config;
    this.#logNotes();
    const agents = await this.#agents.load(config);
    if (signal.aborted) return this.#agents.close();

    const takesSentJobs = !store.volatile;
    const host = startHost({ config, agents, logger, recordDir, store, telemetry, takesSentJobs });
    this.#host = host;
    allowShutdownGrace(config.shutdownGraceMs ?? 0);
    const close = (): void => {
      this.#log.info({}, "Shutting down");
      void host.close();
    };
    signal.addEventListener("abort", close);
    this.#onStart(host);
    await host.ended;
    await Promise.all([...this.#reloads, this.#agents.close()]);
    signal.removeEventListener("abort", close);
    if (!signal.aborted) throw new Error("No account can run. The log says why.");
  }

  #logNotes(): void {
    for (const note of this.#config.notes) this.#log.info({}, note);
    for (const warning of this.#config.warnings) this.#log.warn({}, warning);
  }
}

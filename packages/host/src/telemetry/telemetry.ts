import type { Logger } from "@underway/core";
import { asyncScheduler, type SchedulerLike } from "rxjs";
import type { Config, EnabledAccount } from "../config/types.ts";
import type { Route } from "../http/route.ts";
import { startHttp } from "../http/server.ts";
import type { Store } from "../store/store.ts";
import { healthRoutes, type Phase } from "./health.ts";
import { loadTracer } from "./load-tracer.ts";
import type { Monitor } from "./monitor.ts";
import { metricsRoute } from "./scrape.ts";
import type { Tracer } from "./tracer.ts";

export interface TelemetryOptions {
  readonly store: Store;
  readonly logger: Logger;
  readonly scheduler?: SchedulerLike;
  /** Gives the secrets as they are now, if the config may be reloaded. */
  readonly secrets?: () => Config["secrets"];
}

/** What a node tells its operators: health, metrics and spans. `startHost` feeds it. */
export interface Telemetry {
  /** For the host's HTTP server. `/metrics` is among them unless it has a port of its own. */
  readonly routes: readonly Route[];
  /** Each part is missing where nobody would hear it. */
  forAccount(account: Pick<EnabledAccount, "id" | "agent">): {
    readonly monitor?: Monitor;
    readonly tracer?: Tracer;
  };
  /** Makes the node ready from when `started` resolves until `stopping` aborts. */
  follow(started: Promise<void>, stopping: AbortSignal): void;
  /** Frees the metrics port. */
  close(): Promise<void>;
}

/** Loads only what is in use. Rejects if the metrics port cannot be opened. */
export async function startTelemetry(
  config: Pick<Config, "metrics" | "secrets">,
  { store, logger, scheduler = asyncScheduler, secrets = () => config.secrets }: TelemetryOptions,
): Promise<Telemetry> {
  const { token, port } = config.metrics ?? {};
  const tracerFor = await loadTracer(secrets);
  const metrics = config.metrics && (await import("./metrics.ts")).createMetrics(scheduler);

  let hasStarted = false;
  let stopping: AbortSignal | undefined;
  const phase = (): Phase => {
    if (stopping?.aborted) return "stopping";
    return hasStarted ? "started" : "starting";
  };
  const health = healthRoutes({ phase, store, scheduler, logger });
  const scrape = metrics ? [metricsRoute(metrics, token)] : [];
  const server =
    port === undefined
      ? undefined
      : await startHttp({ host: "127.0.0.1", port }, [...health, ...scrape], logger);
  if (server) logger.info({}, `Metrics are at ${server.url}/metrics`);

  return {
    routes: server || token === undefined ? health : [...health, ...scrape],
    forAccount: (account) => ({
      monitor: metrics?.monitor(account.id),
      tracer: tracerFor?.(account),
    }),
    follow(started, signal) {
      stopping = signal;
      void started.then(() => (hasStarted = true));
    },
    close: async () => server?.close(),
  };
}

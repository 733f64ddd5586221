import { silentLogger } from "@underway/core";
import { VirtualClock } from "@underway/testkit";
import { onTestFinished } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { startTelemetry } from "../telemetry/telemetry.ts";
import { startWorld } from "./world.ts";

export const METRICS_TOKEN = "a-token-for-the-scraper";

/** Telemetry with a metrics token, whose routes are called with no server. */
export async function probed({ store, clock, secrets = {}, logger = silentLogger }) {
  const config = { metrics: { token: METRICS_TOKEN }, secrets };
  const telemetry = await startTelemetry(config, { store, scheduler: clock, logger });
  onTestFinished(() => telemetry.close());
  const get = async (path, headers = {}) =>
    telemetry.routes.find((route) => route.path === path).handle({ headers: new Headers(headers) });
  const scrape = async () =>
    (await get("/metrics", { authorization: `Bearer ${METRICS_TOKEN}` })).body;

  /** One account's series, less their buckets, by such names as `api_calls_total send ok`. */
  async function figures(account = "memory/main") {
    const lines = [...(await scrape()).matchAll(/^underway_(\w+)\{(.*)\} (\S+)$/gm)];
    return Object.fromEntries(
      lines.flatMap(([, name, labels, value]) => {
        const [first, ...others] = [...labels.matchAll(/"(.*?)"/g)].map(([, label]) => label);
        return first === account ? [[[name, ...others].join(" "), Number(value)]] : [];
      }),
    );
  }
  return { telemetry, get, scrape, figures };
}

export async function startMonitored(accounts, options = {}) {
  const { clock = new VirtualClock(), store = createMemoryStore(clock) } = options;
  const { telemetry, ...probes } = await probed({ ...options, store, clock });
  return { ...(await startWorld(accounts, { ...options, store, clock, telemetry })), ...probes };
}

import type { Outcome } from "@underway/core";
import {
  collectDefaultMetrics,
  Counter,
  type CounterConfiguration,
  Gauge,
  Histogram,
  Registry,
} from "prom-client";
import type { SchedulerLike } from "rxjs";
import type { Load, Monitor } from "./monitor.ts";

const OUTCOMES: readonly Outcome[] = ["completed", "failed", "stopped", "interrupted"];
/** From one quick call to a platform, up to an outage of ten minutes. */
const BUCKETS_S = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 600];

type Series = Omit<CounterConfiguration<string>, "collect">;

export interface Metrics {
  /** Gives the account its series, at zero, whether or not this node ever serves it. */
  monitor(account: string): Monitor;
  readonly contentType: string;
  /** In Prometheus's text format. */
  render(): Promise<string>;
}

/** Every label is an account of the config or a member of a closed union, so series are bounded. */
export function createMetrics(scheduler: SchedulerLike): Metrics {
  // An agent may use prom-client too, and its default registry.
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const loads = new Map<string, Set<() => Load>>();

  const series = (name: string, help: string, ...labels: string[]): Series => ({
    name: `underway_${name}`,
    help,
    labelNames: ["account", ...labels],
    registers: [registry],
  });
  const seconds = (name: string, help: string): Histogram =>
    new Histogram({ ...series(`${name}_seconds`, help), buckets: BUCKETS_S });
  const gauge = (name: string, help: string, part: keyof Load): Gauge =>
    new Gauge({
      ...series(name, help),
      collect() {
        for (const [account, sources] of loads) {
          const total = [...sources].reduce((sum, load) => sum + Number(load()[part]), 0);
          this.set({ account }, total);
        }
      },
    });

  gauge("account_serving", "1 if this node serves the account.", "serving");
  gauge("runs_active", "Runs whose agent is at work.", "running");
  gauge("queue_depth", "Accepted messages whose run has not begun.", "waiting");
  gauge("answers_owed", "Ended runs whose chat is not final.", "owed");
  const started = new Counter(series("runs_started_total", "Runs begun."));
  const ended = new Counter(series("runs_ended_total", "Runs ended.", "outcome"));
  const undelivered = new Counter(series("answers_undelivered_total", "Answers given up."));
  const calls = new Counter(series("api_calls_total", "Platform calls.", "operation", "result"));
  const limited = new Counter(series("rate_limited_total", "Calls refused as too many (429)."));
  const firstFeedback = seconds("first_feedback", "From a run's start to its first sign.");
  const finalLag = seconds("final_lag", "From a run's end until its chat is final.");

  /** Prometheus sees no increase in a series that appears with its first event. */
  function startAtZero(account: string): void {
    for (const counter of [started, undelivered, limited]) counter.inc({ account }, 0);
    for (const outcome of OUTCOMES) ended.inc({ account, outcome }, 0);
    for (const histogram of [firstFeedback, finalLag]) histogram.zero({ account });
  }

  function monitor(account: string): Monitor {
    const sources = loads.get(account) ?? new Set<() => Load>();
    if (!loads.has(account)) startAtZero(account);
    loads.set(account, sources);

    return {
      onCall(operation, result) {
        calls.inc({ account, operation, result });
        if (result === "rate-limited") limited.inc({ account });
      },
      watch(load) {
        sources.add(load);
        return () => void sources.delete(load);
      },
      onRun(isResumed = false) {
        if (!isResumed) started.inc({ account });
        const startedAt = scheduler.now();
        let isShown = isResumed;
        return {
          onWrite() {
            if (!isShown)
              firstFeedback.observe({ account }, toSeconds(scheduler.now() - startedAt));
            isShown = true;
          },
          onEnd(outcome, isSuspended) {
            if (!isSuspended) ended.inc({ account, outcome });
          },
        };
      },
      onDelivered: (lagMs) => finalLag.observe({ account }, toSeconds(lagMs)),
      onUndelivered: () => undelivered.inc({ account }),
    };
  }

  return {
    monitor,
    contentType: registry.contentType,
    render: () => registry.metrics(),
  };
}

/** A clock can be set back, and a run may have ended by another node's. */
function toSeconds(ms: number): number {
  return Math.max(0, ms) / 1000;
}

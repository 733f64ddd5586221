import type { Agent, Logger } from "@underway/core";
import { monotonicScheduler } from "@underway/core/internal";
import type { RunResult } from "@underway/delivery";
import { redactingLogger } from "@underway/delivery/internal";
import type { SchedulerLike } from "rxjs";
import { Accounts } from "./account/accounts.ts";
import { logOrphans } from "./account/orphans.ts";
import type { Config, EnabledAccount } from "./config/types.ts";
import { RunLimit } from "./conversation/run-limit.ts";
import { createRecorder } from "./recording/recorder.ts";
import type { Store } from "./store/store.ts";
import type { Telemetry } from "./telemetry/telemetry.ts";

/** What `startHost` serves, and with what. */
export interface HostOptions {
  /** From `loadConfig`, or built by hand. */
  readonly config: Pick<
    Config,
    "accounts" | "agents" | "secrets" | "shutdownGraceMs" | "maxConcurrentRuns" | "transcription"
  >;
  /** An instance of each agent that an enabled account names. */
  readonly agents: ReadonlyMap<string, Agent>;
  /** Whoever opens it closes it, after the host has ended. */
  readonly store: Store;
  /** The config's secrets are taken out of every line before it gets here. */
  readonly logger: Logger;
  /** The source of all time. Give a virtual clock in tests. */
  readonly scheduler?: SchedulerLike;
  /** A folder in which each run's events are saved, without secrets. */
  readonly recordDir?: string;
  /** From `startTelemetry`, for health checks, metrics and spans. */
  readonly telemetry?: Telemetry;
  /** Called once for each run, when its chat is final. */
  readonly onResult?: (result: RunResult) => void;
}

/** The accounts of a config, being served. */
export interface Host {
  /**
   * Resolves when each account is listening, or has failed its first attempt to. It does not wait
   * for those that are served by lease, which may never come to this node.
   */
  readonly ready: Promise<void>;
  /** Resolves when the host was closed, or every account was refused and none is leased. */
  readonly ended: Promise<void>;
  /** Lets runs finish within the grace period, interrupts the rest, and disconnects. Safe to repeat. */
  close(): Promise<void>;
}

/** A host whose accounts can be changed while the others go on. */
export interface RunningHost extends Host {
  /** Serves one more account, and resolves as `ready` does. Throws if its id is served already. */
  startAccount(account: EnabledAccount): Promise<void>;
  /** Ends one account as `close` would. The host goes on, even if that was its last. */
  stopAccount(id: string): Promise<void>;
}

/** Serves every enabled account, each on its own, so that one's trouble never reaches another. */
export function startHost(options: HostOptions): RunningHost {
  const {
    config,
    store,
    scheduler = monotonicScheduler(),
    recordDir,
    telemetry,
    onResult,
  } = options;
  const { secrets } = config;
  const logger = redactingLogger(options.logger, secrets);
  const hostLimit = new RunLimit(config.maxConcurrentRuns);
  const agents = new Map(
    Array.from(options.agents, ([name, agent]) => [
      name,
      { agent, limit: new RunLimit(config.agents.get(name)?.maxConcurrentRuns, hostLimit) },
    ]),
  );
  const recorder =
    recordDir === undefined ? undefined : createRecorder(recordDir, { secrets, scheduler, logger });
  const graceMs = config.shutdownGraceMs ?? 0;
  const accounts = new Accounts({
    agents,
    store,
    secrets,
    logger,
    scheduler,
    graceMs,
    transcription: config.transcription,
    recorder,
    telemetry,
    onResult,
  });

  const ready = accounts.start(config.accounts.filter((account) => account.enabled));
  const closing = new AbortController();
  telemetry?.follow(ready, closing.signal);
  void ready.then(() => logOrphans({ store, logger, isServed: (id) => accounts.has(id) }));
  return {
    ready,
    ended: accounts.ended,
    startAccount: (account) => accounts.start([account]),
    stopAccount: (id) => accounts.stop(id),
    close() {
      closing.abort();
      return accounts.close();
    },
  };
}

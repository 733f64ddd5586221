import type { Agent, Logger } from "@underway/core";
import { monotonicScheduler } from "@underway/core/internal";
import type { RunResult, Secrets } from "@underway/delivery";
import { redactingLogger } from "@underway/delivery/internal";
import type { SchedulerLike } from "rxjs";
import { Accounts, checkAgents } from "./account/accounts.ts";
import type { HostContext } from "./account/context.ts";
import { logOrphans } from "./account/orphans.ts";
import { Reloads } from "./account/reloads.ts";
import { agentsOfAccount } from "./config/account-agents.ts";
import type { Config, EnabledAccount } from "./config/types.ts";
import { RunLimit } from "./conversation/run-limit.ts";
import type { ResultListener } from "./job/deliveries.ts";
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
  /** Whether each account looks in the store, once a second, for the jobs of `handOver`. */
  readonly takesSentJobs?: boolean;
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
  /**
   * Serves another config. Who is let in and which secrets are masked change before this returns.
   * An account restarts if anything else of it has changed, or one of its agents is another
   * instance. It resolves once those have stopped. `maxConcurrentRuns` and `shutdownGraceMs` stay.
   */
  reload(next: Pick<HostOptions, "config" | "agents">): Promise<void>;
  /** The accounts that it has now, as each was when it started. */
  readonly accounts: readonly EnabledAccount[];
  /** Whether one of those accounts may answer with this agent, which must then stay open. */
  usesAgent(agent: Agent): boolean;
}

/** Serves every enabled account, each on its own, so that one's trouble never reaches another. */
export function startHost(options: HostOptions): RunningHost {
  return startHostWith(options, (result) => options.onResult?.(result));
}

/** As `startHost`, with a listener that also hears which request each result belongs to. */
export function startHostWith(
  options: Omit<HostOptions, "onResult">,
  onResult: ResultListener | undefined,
): RunningHost {
  const { config, store, scheduler = monotonicScheduler(), recordDir, telemetry } = options;
  let latest = config;
  const secrets = (): Secrets => latest.secrets;
  const logger = redactingLogger(options.logger, secrets);
  const hostLimit = new RunLimit(config.maxConcurrentRuns);
  let context: HostContext = {
    agents: limited(options, hostLimit),
    store,
    sentJobStore: options.takesSentJobs ? store : undefined,
    secrets,
    logger,
    scheduler,
    graceMs: config.shutdownGraceMs ?? 0,
    transcription: config.transcription,
    recorder:
      recordDir === undefined
        ? undefined
        : createRecorder(recordDir, { secrets, scheduler, logger }),
    telemetry,
    onResult,
  };
  const accounts = new Accounts();
  const closing = new AbortController();
  const reloads = new Reloads(accounts, closing.signal);
  const noteOrphans = (): Promise<void> =>
    logOrphans({ store, logger, isServed: (id) => accounts.has(id) });

  const ready = accounts.start(enabledIn(config).map((account) => ({ account, context })));
  telemetry?.follow(ready, closing.signal);
  void ready.then(noteOrphans);
  return {
    ready,
    ended: accounts.ended,
    startAccount: (account) => accounts.start([{ account, context }]),
    stopAccount: (id) => accounts.stop(id),
    reload(next) {
      const agents = limited(next, hostLimit, { config: latest, agents: context.agents });
      const nextContext = { ...context, agents, transcription: next.config.transcription };
      for (const account of enabledIn(next.config)) checkAgents(account, nextContext);
      [latest, context] = [next.config, nextContext];
      return reloads.apply(enabledIn(latest), context).then(noteOrphans);
    },
    get accounts() {
      return accounts.served.map(({ account }) => account);
    },
    usesAgent: (agent) =>
      accounts.served.some(({ account, context: { agents } }) =>
        agentsOfAccount(account).some((name) => agents.get(name)?.agent === agent),
      ),
    close() {
      closing.abort();
      return accounts.close();
    },
  };
}

function enabledIn({ accounts }: HostOptions["config"]): EnabledAccount[] {
  return accounts.filter((account) => account.enabled);
}

/** Gives each agent its limit on runs. Where that is as it was, it goes on counting the old runs. */
function limited(
  { config, agents }: Pick<HostOptions, "config" | "agents">,
  hostLimit: RunLimit,
  earlier?: Pick<HostOptions, "config"> & Pick<HostContext, "agents">,
): HostContext["agents"] {
  return new Map(
    Array.from(agents, ([name, agent]) => {
      const { maxConcurrentRuns: count, sharesFolder } = config.agents.get(name) ?? {};
      const hasSameLimit = earlier?.config.agents.get(name)?.maxConcurrentRuns === count;
      const kept = hasSameLimit ? earlier?.agents.get(name) : undefined;
      const limit = kept?.limit ?? new RunLimit(count, hostLimit);
      return [name, kept?.agent === agent ? kept : { agent, limit, sharesFolder }];
    }),
  );
}

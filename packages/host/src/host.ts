import { setMaxListeners } from "node:events";
import type { Agent, Logger } from "@underway/core";
import { redactingLogger, type RunResult } from "@underway/delivery";
import { asyncScheduler, type SchedulerLike } from "rxjs";
import { Pairings } from "./access/pairings.ts";
import { serveAccount } from "./account/account.ts";
import { ClusterNode } from "./cluster/cluster-node.ts";
import type { Terms } from "./cluster/tenure.ts";
import type { Config } from "./config/types.ts";
import { Durations } from "./conversation/durations.ts";
import { Slots } from "./conversation/slots.ts";
import { withFields } from "./log-fields.ts";
import { createRecorder } from "./recording/recorder.ts";
import { Records } from "./store/records.ts";
import type { Store } from "./store/store.ts";
import type { Telemetry } from "./telemetry/telemetry.ts";
import { inboxOf } from "./webhooks/table-inbox.ts";

export interface HostOptions {
  readonly config: Pick<
    Config,
    "accounts" | "agents" | "secrets" | "shutdownGraceMs" | "maxConcurrentRuns"
  >;
  /** An instance of each agent that an enabled account names. */
  readonly agents: ReadonlyMap<string, Agent>;
  readonly store: Store;
  /** The config's secrets are taken out of every line before it gets here. */
  readonly logger: Logger;
  /** The source of all time. */
  readonly scheduler?: SchedulerLike;
  /** A folder in which each run's events are saved, without secrets. */
  readonly recordDir?: string;
  readonly telemetry?: Telemetry;
  /** Called once for each run, when its chat is final. */
  readonly onResult?: (result: RunResult) => void;
}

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

/** Serves every enabled account, each on its own, so that one's trouble never reaches another. */
export function startHost(options: HostOptions): Host {
  const { config, store, scheduler = asyncScheduler, onResult } = options;
  const logger = redactingLogger(options.logger, config.secrets);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  const recorder =
    options.recordDir === undefined
      ? undefined
      : createRecorder(options.recordDir, { secrets: config.secrets, scheduler, logger });
  const hostSlots = new Slots(config.maxConcurrentRuns);
  const workers = new Map(
    Array.from(options.agents, ([name, agent]) => [
      name,
      { agent, slots: new Slots(config.agents.get(name)?.maxConcurrentRuns, hostSlots) },
    ]),
  );
  const accounts = config.accounts
    .filter((account) => account.enabled)
    .map((account) => {
      const worker = workers.get(account.agent);
      if (!worker) throw new TypeError(`${account.id} needs the agent "${account.agent}".`);
      return { account, worker: { ...worker, ...options.telemetry?.forAccount(account) } };
    });

  const serve = (
    { account, worker }: (typeof accounts)[number],
    { store, signal, fence }: Terms,
    onAttempt = (): void => {},
  ): Promise<void> => {
    const log = fence?.logger(logger) ?? logger;
    const records = new Records(store, account.id, scheduler, fence?.stalled$);
    return serveAccount(account, {
      ...worker,
      agent: fence?.agent(worker.agent, log) ?? worker.agent,
      records,
      inbox: inboxOf(store),
      pairings: new Pairings(store, account.id, scheduler),
      durations: new Durations(records, account.agent, log),
      recorder,
      scheduler,
      secrets: config.secrets,
      logger: withFields(log, { account: account.id }),
      signal,
      fence,
      graceMs: config.shutdownGraceMs ?? 0,
      report: (result) => onResult?.(result),
      onAttempt,
    });
  };

  const { signal } = closing;
  const leased = store.leases ? accounts.filter(({ account }) => !account.channel.local) : [];
  const served: Promise<void>[] = [];
  const attempts = accounts
    .filter((it) => !leased.includes(it))
    .map(
      (it) =>
        new Promise<void>((onAttempt) => {
          served.push(serve(it, { store, signal }, onAttempt).then(onAttempt));
        }),
    );
  if (store.leases && leased.length > 0) {
    const shared = leased.map((it) => ({
      id: it.account.id,
      losesNothing: it.account.channel.redelivers === true,
      serve: (terms: Terms) => serve(it, terms),
    }));
    const node = new ClusterNode(store.leases, shared, { scheduler, logger, signal });
    attempts.push(node.joined);
    served.push(node.ended);
  }

  const ended = Promise.all(served).then(() => {});
  const ready = Promise.all(attempts).then(() => {});
  options.telemetry?.follow(ready, closing.signal);
  return {
    ready,
    ended,
    close() {
      closing.abort();
      return ended;
    },
  };
}

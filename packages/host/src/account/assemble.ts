import type { Logger } from "@underway/core";
import { fromDate, paced } from "@underway/core/internal";
import type { Inbound } from "@underway/delivery";
import { firstValueFrom, merge, type Observable, timer } from "rxjs";
import type { ServeOptions } from "../cluster/lease-term.ts";
import { ChatChoices } from "../commands/chat-choices.ts";
import { Menus } from "../commands/menus.ts";
import { agentsOfAccount } from "../config/account-agents.ts";
import type { EnabledAccount } from "../config/types.ts";
import { Controls } from "../conversation/controls.ts";
import { Conversations } from "../conversation/conversations.ts";
import { Durations } from "../conversation/durations.ts";
import { Memories } from "../conversation/memories.ts";
import { Notices } from "../conversation/notices.ts";
import { Selections } from "../conversation/selections.ts";
import type { NamedAgent } from "../conversation/run-job.ts";
import { StartGate } from "../conversation/start-gate.ts";
import { Pairings } from "../intake/pairings.ts";
import { readmit } from "../intake/readmit.ts";
import { Reception } from "../intake/reception.ts";
import { takeSentJobs } from "../intake/sent-jobs.ts";
import { Deliveries } from "../job/deliveries.ts";
import type { Job } from "../job/job.ts";
import type { Records } from "../store/records.ts";
import type { Monitor } from "../telemetry/monitor.ts";
import type { Link } from "./connect.ts";
import type { HostContext } from "./context.ts";

/** What one account is served with. `store` is the lease's, where there is one. */
export interface AccountContext extends Omit<HostContext, "store">, ServeOptions {
  readonly account: EnabledAccount;
  /** Tells that a reload may have changed whom `account` lets in. */
  readonly accessChanged$: Observable<unknown>;
  readonly records: Records;
  readonly monitor: Monitor | undefined;
  /** It names the account in every line. */
  readonly logger: Logger;
}

/** Everything between one connection and the agents. Its methods are called in this order. */
export interface Service {
  /** Takes up what earlier connections left. Rejects if the store fails. */
  recover(): Promise<void>;
  receive(inbound: Inbound): Promise<void>;
  /** Lets runs start. */
  open(): void;
  /** Starts no further run, and resolves when those at work have ended or the grace period has. */
  drain(): Promise<void>;
  /** Interrupts what still runs, and disconnects once the chats say so and all is stored. */
  close(): Promise<void>;
}

/** Builds the parts that serve one connection of an account, and joins them up. */
export function assemble(link: Link, outer: AccountContext): Service {
  const { account, records, logger, scheduler, graceMs } = outer;
  const notices = new Notices(link.live, account.channel.bareCommands ? "" : "/", logger);
  const gate = new StartGate();
  const openJobs = new Set<Job>();
  const storesJobs = link.connection.transport !== undefined;
  const retry = (job: Job): void => reception.retry(job);
  const mayRetry = (job: Job): boolean => reception.mayRetry(job);
  const selections = new Selections(outer);
  const memories = new Memories(records, account.agent);
  const shared = { ...outer, live: link.live, notices, selections, memories };
  const controls = new Controls(shared);
  const context = { ...shared, controls, gate, openJobs, storesJobs, retry, mayRetry };

  const deliveries = new Deliveries(context);
  const conversations = new Conversations({
    ...context,
    deliveries,
    agentFor: agentResolver(outer),
    partsDue: (job) => reception.partsDue(job),
    admits: (user, address) => reception.admits(user, address),
  });
  const pairings = new Pairings(outer.store, account.id, { now: () => fromDate(scheduler).now() });
  const reception: Reception = new Reception({
    ...context,
    deliveries,
    conversations,
    menus: new Menus(context),
    mask: (text) => link.live.mask(text),
    choices: new ChatChoices(account, records, notices, logger),
    pairings,
  });

  const review = (): Promise<void> => readmit({ ...context, pairings, conversations });
  // Twice, since a message that was being let in at that moment is not an open job yet.
  const reviews = outer.accessChanged$.subscribe(() => {
    void review()
      .then(() => reception.taken())
      .then(review);
  });
  const closed = new AbortController();

  let serving = false;
  const count = (...names: Job["state"]["name"][]): number =>
    [...openJobs].filter(({ state }) => names.includes(state.name)).length;
  const unwatch = outer.monitor?.watch(() => ({
    serving,
    running: count("running"),
    waiting: count("queued", "starting", "resuming"),
    owed: count("delivering", "owed"),
  }));

  return {
    recover: () => reception.recover(),
    receive: (inbound) => reception.receive(inbound),
    open() {
      serving = true;
      gate.open();
      const store = outer.sentJobStore;
      if (!store || !storesJobs) return;
      void takeSentJobs(
        { ...context, store, take: (record) => reception.takeSent(record) },
        closed.signal,
      );
    },
    async drain() {
      gate.close();
      if (graceMs > 0)
        await firstValueFrom(merge(conversations.runsEnded(), timer(graceMs, scheduler)));
    },
    async close() {
      unwatch?.();
      reviews.unsubscribe();
      closed.abort();
      gate.close();
      controls.close();
      await reception.idle();
      await Promise.all([conversations.close(), deliveries.close(), link.close()]);
      await reception.idle();
    },
  };
}

/** Finds an agent by its name. */
function agentResolver(context: AccountContext): (name: string) => NamedAgent {
  const { account, agents, records, logger, fence, telemetry } = context;
  const prepared = new Map<string, NamedAgent>();
  function named(name: string): NamedAgent {
    const found = agents.get(name);
    if (!found) throw new TypeError(`${account.id} needs the agent "${name}".`);
    const agent = prepared.get(name) ?? {
      name,
      agent: fence?.agent(paced(found.agent), logger) ?? paced(found.agent),
      limit: found.limit,
      sharesFolder: found.sharesFolder,
      durations: new Durations(records, name, logger),
      tracer: telemetry?.forAccount({ id: account.id, agent: name }).tracer,
    };
    prepared.set(name, agent);
    return agent;
  }
  // Now, so that their tools' durations are loaded before their first runs.
  for (const name of agentsOfAccount(account)) named(name);
  return named;
}

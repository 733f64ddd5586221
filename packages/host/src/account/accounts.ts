import { setMaxListeners } from "node:events";
import { BehaviorSubject, skip } from "rxjs";
import { ClusterNode } from "../cluster/cluster-node.ts";
import type { ServeOptions } from "../cluster/lease-term.ts";
import { agentsOfAccount } from "../config/account-agents.ts";
import type { EnabledAccount } from "../config/types.ts";
import { Records } from "../store/records.ts";
import { withFields } from "../telemetry/log-fields.ts";
import { inboxOf } from "../webhooks/table-inbox.ts";
import { type Setup, withLatestAccess } from "./comparison.ts";
import type { HostContext } from "./context.ts";
import { adoptOrphans } from "./orphans.ts";
import { serveAccount } from "./serve.ts";

/** An account that has been started. One that is refused stays until it is stopped. */
interface Served extends Setup {
  /** The latest version of the account, which says who is let in. */
  readonly access: BehaviorSubject<EnabledAccount>;
  isRefused: boolean;
  stop(): Promise<void>;
}

/** Throws unless the context has every agent that the account may answer with. */
export function checkAgents(account: EnabledAccount, { agents }: HostContext): void {
  const missing = agentsOfAccount(account).find((name) => !agents.has(name));
  if (missing !== undefined) throw new TypeError(`${account.id} needs the agent "${missing}".`);
}

/** The accounts that a host serves. Each starts and stops by itself, and no fault of one reaches another. */
export class Accounts {
  /** Resolves after `close`, or once the platform has refused the last account. */
  readonly ended: Promise<void>;
  readonly #served = new Map<string, Served>();
  #node: ClusterNode | undefined;
  #closed: Promise<void> | undefined;
  #end = (): void => {};

  constructor() {
    this.ended = new Promise((resolve) => (this.#end = resolve));
  }

  get served(): (Setup & { readonly isRefused: boolean })[] {
    return [...this.#served.values()];
  }

  get isClosed(): boolean {
    return this.#closed !== undefined;
  }

  get(id: string): (Setup & { readonly isRefused: boolean }) | undefined {
    return this.#served.get(id);
  }

  has(id: string): boolean {
    return this.#served.has(id);
  }

  /**
   * Resolves when each account is listening, or has failed its first attempt to. One that is served
   * by lease may never come to this node, so for that it is enough that the store has been asked.
   * If one of them cannot be started, this throws and starts none.
   */
  start(setups: readonly Setup[]): Promise<void> {
    for (const { account, context } of setups) {
      if (this.#closed || this.has(account.id))
        throw new TypeError(`${account.id} is served already, or the host is closed.`);
      checkAgents(account, context);
    }
    const attempts = setups.map((setup) => this.#start(setup));
    this.#endIfAllRefused();
    return Promise.all(attempts).then(() => {});
  }

  /** Gives a served account the `allowFrom`, `allowChats` and `approvers` of this version, at once. */
  setAccess(account: EnabledAccount): void {
    this.#served.get(account.id)?.access.next(account);
  }

  #start({ account, context }: Setup): Promise<void> {
    const { store, telemetry } = context;
    const { id } = account;
    const access = new BehaviorSubject(account);
    const add = (stop: Served["stop"]): Served => {
      const served = { account, context, access, isRefused: false, stop };
      this.#served.set(id, served);
      return served;
    };
    // Here, so that the account has its metrics whether or not this node ever serves it.
    const monitor = telemetry?.forAccount(account).monitor;
    const serve = (options: ServeOptions, onAttempt = (): void => {}): Promise<void> => {
      const { fence } = options;
      const logger = withFields(fence?.logger(context.logger) ?? context.logger, {
        account: id,
      });
      const records = new Records(options.store, id, context.scheduler, fence?.stalled$);
      const onSignIn = (): Promise<void> =>
        adoptOrphans(id, records, { store, logger, isServed: (it) => this.has(it) });
      return serveAccount({
        ...context,
        ...options,
        account: withLatestAccess(account, () => access.value),
        accessChanged$: access.pipe(skip(1)),
        records,
        inbox: options.store.inbox ?? inboxOf(store),
        monitor,
        logger,
        onSignIn,
        onAttempt,
      });
    };

    if (store.leases && !account.channel.local) {
      const node = (this.#node ??= new ClusterNode(store.leases, context));
      node.add({ id, losesNothing: account.channel.redelivers === true, serve });
      add(() => node.remove(id));
      return node.joined;
    }
    const stopping = new AbortController();
    setMaxListeners(0, stopping.signal);
    return new Promise((onAttempt) => {
      const ended = serve({ store, signal: stopping.signal }, onAttempt).then(() => {
        onAttempt();
        if (stopping.signal.aborted) return;
        served.isRefused = true;
        this.#endIfAllRefused();
      });
      const served: Served = add(() => {
        served.isRefused = false;
        stopping.abort();
        return ended;
      });
    });
  }

  /** Ends one account as a shutdown would. Does nothing if it is not served. */
  async stop(id: string): Promise<void> {
    const served = this.#served.get(id);
    await served?.stop();
    if (this.#served.get(id) === served) this.#served.delete(id);
  }

  close(): Promise<void> {
    this.#closed ??= Promise.all([
      this.#node?.close(),
      ...Array.from(this.#served.values(), (served) => served.stop()),
    ]).then(() => this.#end());
    return this.#closed;
  }

  #endIfAllRefused(): void {
    for (const { isRefused } of this.#served.values()) if (!isRefused) return;
    void this.close();
  }
}

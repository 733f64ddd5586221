import { setMaxListeners } from "node:events";
import { ClusterNode } from "../cluster/cluster-node.ts";
import type { ServeOptions } from "../cluster/lease-term.ts";
import { agentsOfAccount } from "../config/account-agents.ts";
import type { EnabledAccount } from "../config/types.ts";
import { Records } from "../store/records.ts";
import { withFields } from "../telemetry/log-fields.ts";
import { inboxOf } from "../webhooks/table-inbox.ts";
import type { HostContext } from "./context.ts";
import { adoptOrphans } from "./orphans.ts";
import { serveAccount } from "./serve.ts";

/** The accounts that a host serves. Each starts and stops by itself, and no fault of one reaches another. */
export class Accounts {
  /** Resolves after `close`, or once the platform has refused the last account. */
  readonly ended: Promise<void>;
  readonly #context: HostContext;
  /** For each account that has been started, what stops it. A refused account stays until it is stopped. */
  readonly #stops = new Map<string, () => Promise<void>>();
  readonly #refused = new Set<string>();
  #node: ClusterNode | undefined;
  #closed: Promise<void> | undefined;
  #end = (): void => {};

  constructor(context: HostContext) {
    this.#context = context;
    this.ended = new Promise((resolve) => (this.#end = resolve));
  }

  has(id: string): boolean {
    return this.#stops.has(id);
  }

  /**
   * Resolves when each account is listening, or has failed its first attempt to. One that is served
   * by lease may never come to this node, so for that it is enough that the store has been asked.
   * If one of them cannot be started, this throws and starts none.
   */
  start(accounts: readonly EnabledAccount[]): Promise<void> {
    for (const account of accounts) {
      const { id } = account;
      if (this.#closed || this.has(id))
        throw new TypeError(`${id} is served already, or the host is closed.`);
      const missing = agentsOfAccount(account).find((name) => !this.#context.agents.has(name));
      if (missing !== undefined) throw new TypeError(`${id} needs the agent "${missing}".`);
    }
    const attempts = accounts.map((account) => this.#start(account));
    this.#endIfAllRefused();
    return Promise.all(attempts).then(() => {});
  }

  #start(account: EnabledAccount): Promise<void> {
    const { store, telemetry } = this.#context;
    const { id } = account;
    // Here, so that the account has its metrics whether or not this node ever serves it.
    const monitor = telemetry?.forAccount(account).monitor;
    const serve = (options: ServeOptions, onAttempt = (): void => {}): Promise<void> => {
      const { fence } = options;
      const logger = withFields(fence?.logger(this.#context.logger) ?? this.#context.logger, {
        account: id,
      });
      const records = new Records(options.store, id, this.#context.scheduler, fence?.stalled$);
      const onSignIn = (): Promise<void> =>
        adoptOrphans(id, records, { store, logger, isServed: (it) => this.has(it) });
      return serveAccount({
        ...this.#context,
        ...options,
        account,
        records,
        inbox: options.store.inbox ?? inboxOf(store),
        monitor,
        logger,
        onSignIn,
        onAttempt,
      });
    };

    if (store.leases && !account.channel.local) {
      const node = (this.#node ??= new ClusterNode(store.leases, this.#context));
      node.add({ id, losesNothing: account.channel.redelivers === true, serve });
      this.#stops.set(id, () => node.remove(id));
      return node.joined;
    }
    const stopping = new AbortController();
    setMaxListeners(0, stopping.signal);
    return new Promise((onAttempt) => {
      const served = serve({ store, signal: stopping.signal }, onAttempt).then(() => {
        onAttempt();
        if (stopping.signal.aborted) return;
        this.#refused.add(id);
        this.#endIfAllRefused();
      });
      this.#stops.set(id, () => {
        stopping.abort();
        return served;
      });
    });
  }

  /** Ends one account as a shutdown would. Does nothing if it is not served. */
  async stop(id: string): Promise<void> {
    const stop = this.#stops.get(id);
    await stop?.();
    if (this.#stops.get(id) !== stop) return;
    this.#stops.delete(id);
    this.#refused.delete(id);
  }

  close(): Promise<void> {
    this.#closed ??= Promise.all([
      this.#node?.close(),
      ...Array.from(this.#stops.values(), (stop) => stop()),
    ]).then(() => this.#end());
    return this.#closed;
  }

  #endIfAllRefused(): void {
    if (this.#refused.size === this.#stops.size) void this.close();
  }
}

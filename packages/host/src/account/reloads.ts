import { KeyedQueue } from "@underway/core/internal";
import { AccountError } from "@underway/delivery";
import type { EnabledAccount } from "../config/types.ts";
import { withFields } from "../telemetry/log-fields.ts";
import { untilAborted } from "../timing/wait.ts";
import type { Accounts } from "./accounts.ts";
import { needsRestart, type Setup, signsInDifferently, tokensOf } from "./comparison.ts";
import type { HostContext } from "./context.ts";

/** How long a platform has to refuse new credentials, before the account restarts with them. */
const SIGN_IN_TIMEOUT_MS = 15_000;

/**
 * Brings the served accounts into line with the latest config. Each step reads that config anew,
 * so a reload never waits for the one before it, whose accounts may still be in their grace period.
 */
export class Reloads {
  readonly #accounts: Accounts;
  readonly #closing: AbortSignal;
  readonly #inOrder = new KeyedQueue();
  #wanted: ReadonlyMap<string, Setup> = new Map();
  #starting: Promise<void> | undefined;

  constructor(accounts: Accounts, closing: AbortSignal) {
    this.#accounts = accounts;
    this.#closing = closing;
  }

  /**
   * Who is let in has changed when this returns. It resolves once the accounts that had to stop
   * have. `context` must have every agent of the accounts.
   */
  apply(accounts: readonly EnabledAccount[], context: HostContext): Promise<void> {
    this.#wanted = new Map(accounts.map((account) => [account.id, { account, context }]));
    for (const account of accounts) this.#accounts.setAccess(account);
    const ids = this.#accounts.served.map(({ account }) => account.id);
    this.#startMissing();
    const changes = ids.map((id) => this.#inOrder.run(id, () => this.#change(id)));
    return Promise.all(changes).then(() => {});
  }

  async #change(id: string): Promise<void> {
    const served = this.#accounts.get(id);
    if (!served) return;
    const wanted = this.#wanted.get(id);
    const logger = withFields(served.context.logger, { account: id });
    if (wanted && !served.isRefused) {
      if (!needsRestart(served, wanted)) return;
      if (signsInDifferently(served.account, wanted.account)) {
        const refusal = await this.#trySignIn(wanted);
        // A later reload has its own turn.
        if (wanted !== this.#wanted.get(id)) return;
        if (refusal) {
          const kept = "It goes on as it was, except for who is let in";
          return logger.error({}, `${id} is not restarted. ${kept}. ${refusal.message}`);
        }
      }
    }
    if (this.#accounts.isClosed) return;
    logger.info({}, wanted ? `${id} restarts` : `${id} stops, as it is removed or disabled`);
    await this.#accounts.stop(id);
    // Accounts that stop together share one search for those that can start.
    this.#starting ??= Promise.resolve().then(() => {
      this.#starting = undefined;
      this.#startMissing();
    });
    await this.#starting;
  }

  /** An account waits for any other that still has its token, since a bot has one listener. */
  #startMissing(): void {
    if (this.#accounts.isClosed) return;
    const inUse = new Set(this.#accounts.served.flatMap(({ account }) => tokensOf(account)));
    const due = [...this.#wanted.values()].filter(
      ({ account }) =>
        !this.#accounts.has(account.id) && !tokensOf(account).some((it) => inUse.has(it)),
    );
    void this.#accounts.start(due);
  }

  /** Connects without listening. Resolves to the platform's refusal, and ignores other failures. */
  async #trySignIn({ account, context }: Setup): Promise<AccountError | undefined> {
    const over = new AbortController();
    const timeout = context.scheduler.schedule(() => over.abort(), SIGN_IN_TIMEOUT_MS);
    const signal = AbortSignal.any([over.signal, this.#closing]);
    const logger = withFields(context.logger, { account: account.id });
    try {
      const connected = account.channel.connect(account.options, { logger, signal });
      await untilAborted(
        connected.then((connection) => connection.close?.()),
        signal,
      );
      return undefined;
    } catch (error) {
      return error instanceof AccountError ? error : undefined;
    } finally {
      timeout.unsubscribe();
      over.abort();
    }
  }
}

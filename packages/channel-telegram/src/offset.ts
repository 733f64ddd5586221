import type { Logger } from "@underway/core";
import type { Transformer } from "grammy";
import type { ApiResponse, Update } from "grammy/types";

/**
 * Keeps the polling offset behind every update that the intake has not stored yet. By itself grammy confirms
 * an update whose handler failed, and on `stop` one whose handler is still at work.
 */
export class PollOffset {
  readonly #logger: Logger;
  readonly #untaken = new Set<number>();
  #newest: number | undefined;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** Unless `receive` resolves, the update comes again. Later ones do not wait for it. */
  async take(id: number, receive: () => Promise<void>): Promise<void> {
    const isFirstTry = !this.#untaken.has(id);
    if (isFirstTry) this.#newest = id;
    this.#untaken.add(id);
    try {
      await receive();
      this.#untaken.delete(id);
    } catch (error) {
      if (isFirstTry) {
        this.#logger.error({ error }, "A message could not be stored, so it is left with Telegram");
      }
    }
  }

  /** Confirms an update that cannot be read, since fetching it again would not help. */
  skip(id: number): void {
    this.#newest = id;
  }

  readonly transformer: Transformer = async (next, method, payload, signal) => {
    const newest = this.#newest;
    if (method !== "getUpdates" || newest === undefined) return next(method, payload, signal);
    const offset = Math.min(newest + 1, ...this.#untaken);
    if (this.#untaken.size === 0) return next(method, { ...payload, offset }, signal);

    const response = await next(method, { ...payload, offset }, signal);
    const updates = response as ApiResponse<Update[]>;
    if (updates.ok) {
      this.#forgetExpired(updates.result.map((update) => update.update_id));
      updates.result = updates.result.filter(
        ({ update_id: id }) => id > newest || this.#untaken.has(id),
      );
    }
    return response;
  };

  /**
   * Stops waiting for updates that Telegram has dropped, as it does after a day. A reply is the
   * start of the queue and may stop anywhere: it has one update if the offset was repeated within
   * half a second. So an update is gone only if the reply is empty or has passed over it.
   */
  #forgetExpired(returned: readonly number[]): void {
    const last = returned.at(-1) ?? Infinity;
    for (const id of this.#untaken) {
      if (id > last || returned.includes(id)) continue;
      this.#untaken.delete(id);
      this.#logger.warn({ update: id }, "Telegram dropped an update before it could be stored");
    }
  }
}

import type { Logger } from "@underway/core";
import type { Transformer } from "grammy";
import type { ApiResponse, Update } from "grammy/types";

/**
 * Keeps the polling offset behind every update that has not been taken. By itself grammy confirms
 * an update whose handler failed, and on `stop` one whose handler is still at work.
 */
export class Receipts {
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

  /** Gives up on an update that a second look would not make readable. */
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
      updates.result = updates.result.filter(
        ({ update_id: id }) => id > newest || this.#untaken.has(id),
      );
      // Telegram drops an update after a day. The call that `stop` makes, with no signal, sees only one.
      const held = new Set(updates.result.map((update) => update.update_id));
      for (const id of this.#untaken) if (signal && !held.has(id)) this.#untaken.delete(id);
    }
    return response;
  };
}

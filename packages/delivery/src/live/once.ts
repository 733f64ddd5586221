import { LRUCache } from "lru-cache";
import type { RunResult } from "./types.ts";

/** How many answered messages are remembered. */
const MAX_ANSWERED = 1000;

/** Gives every copy of a message that a platform delivers the result of the first. */
export class AnsweredMessages {
  readonly #results = new LRUCache<string, Promise<RunResult>>({ max: MAX_ANSWERED });
  readonly #firstCopies = new WeakSet<object>();

  /**
   * Calls `answer`, unless the message with this key has been answered. `copy` is the SDK's object
   * for one delivery: a handler that passes the same one again means to start another run.
   */
  once(
    key: readonly unknown[],
    answer: () => Promise<RunResult>,
    copy?: object,
  ): Promise<RunResult> {
    const id = JSON.stringify(key);
    const earlier = this.#results.get(id);
    if (earlier && !(copy && this.#firstCopies.has(copy))) return earlier;
    const result = answer();
    this.#results.set(id, result);
    if (copy) this.#firstCopies.add(copy);
    return result;
  }
}

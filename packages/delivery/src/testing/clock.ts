import { setImmediate as nextTurn } from "node:timers/promises";
import { Subscription } from "rxjs";

const START = Date.UTC(2026, 0, 1);
const HOUR_MS = 3_600_000;

/**
 * A scheduler that moves only when told. The testkit's clock also waits for real sockets, but that
 * package depends on this one.
 */
export class Clock {
  #elapsed = 0;
  #steppedMs = 0;
  readonly #timers = new Set();

  readonly now = () => this.trueNow() + this.#steppedMs;
  /** The time for the rest of the world, which `step` does not change. */
  readonly trueNow = () => START + this.#elapsed;
  readonly sleep = (ms) => new Promise((resolve) => void this.schedule(resolve, ms));

  /** How many timers are set. A run that has ended leaves none. */
  get pending() {
    return this.#timers.size;
  }

  schedule(work, delay = 0, state) {
    const action = new Subscription(() => this.#timers.delete(action));
    action.schedule = (nextState, nextDelay = 0) => {
      action.at = this.#elapsed + Math.max(0, nextDelay);
      action.fire = () => work.call(action, nextState);
      this.#timers.delete(action);
      if (!action.closed) this.#timers.add(action);
      return action;
    };
    return action.schedule(state, delay);
  }

  /** Changes what `now()` says and moves no timer, as setting a system's clock does. */
  step(ms) {
    this.#steppedMs += ms;
  }

  async advance(ms = 0) {
    const end = this.#elapsed + ms;
    await this.#run(end, () => false);
    this.#elapsed = end;
  }

  /** Moves on until the promise settles. Throws if `limitMs` is not enough. */
  async until(promise, limitMs = HOUR_MS) {
    let isSettled = false;
    void Promise.allSettled([promise]).then(() => (isSettled = true));
    await this.#run(this.#elapsed + limitMs, () => isSettled);
    if (!isSettled) throw new Error(`Not settled within ${limitMs} ms of virtual time`);
    return promise;
  }

  async #run(end, isDone) {
    for (await nextTurn(); !isDone(); await nextTurn()) {
      let first;
      for (const timer of this.#timers) if (!first || timer.at < first.at) first = timer;
      if (!first || first.at > end) return;
      this.#timers.delete(first);
      this.#elapsed = first.at;
      first.fire();
    }
  }
}

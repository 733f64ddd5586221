import { setImmediate as nextTurn } from "node:timers/promises";
import { type SchedulerAction, type SchedulerLike, Subscription } from "rxjs";

/** A virtual clock on which setting a timer costs the same however many are set. */
export class Clock implements SchedulerLike {
  #now = 0;
  readonly #timers = new Map<number, Set<() => void>>();

  readonly now = (): number => this.#now;

  schedule<State>(
    work: (this: SchedulerAction<State>, state: State) => void,
    delay = 0,
    state?: State,
  ): Subscription {
    let cancel: (() => void) | undefined;
    const action: SchedulerAction<State> = Object.assign(new Subscription(() => cancel?.()), {
      schedule: (nextState?: State, nextDelay = 0): Subscription => {
        cancel?.();
        if (!action.closed)
          cancel = this.#set(nextDelay, () => work.call(action, nextState as State));
        return action;
      },
    });
    return action.schedule(state, delay);
  }

  /** Moves on by `ms`, and lets everything that is due by then happen. */
  async advance(ms: number): Promise<void> {
    const end = this.#now + ms;
    for (;;) {
      await nextTurn();
      const at = Math.min(...this.#timers.keys());
      const due = this.#timers.get(at);
      if (!due || at > end) break;
      this.#timers.delete(at);
      this.#now = at;
      for (const fire of due) fire();
    }
    this.#now = end;
  }

  #set(delay: number, fire: () => void): () => void {
    const at = Math.ceil(this.#now + Math.max(0, delay));
    const due = this.#timers.get(at) ?? new Set();
    this.#timers.set(at, due.add(fire));
    return () => {
      due.delete(fire);
      if (due.size === 0 && this.#timers.get(at) === due) this.#timers.delete(at);
    };
  }
}

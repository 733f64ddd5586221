import { setImmediate as nextTurn } from "node:timers/promises";
import { CALL_IN_FLIGHT } from "@underway/delivery/internal";
import { type SchedulerAction, type SchedulerLike, Subscription } from "rxjs";

const START = Date.UTC(2026, 0, 1);
const HOUR_MS = 3_600_000;
/** A server takes a few turns of the event loop to notice that a held call was aborted. */
const ABORT_TURNS = 50;

interface Timer {
  readonly at: number;
  readonly inFlight: boolean;
  fire(): void;
}

/**
 * A clock that moves only when told, for tests that use real sockets. It stands still while a call
 * to the platform is in flight, so an hour of chat takes only as long as its requests.
 */
export class VirtualClock implements SchedulerLike {
  /** How many calls the platform is holding on purpose, until this clock moves. */
  held: () => number = () => 0;
  #now = START;
  /** By time, and then by age. */
  readonly #timers: Timer[] = [];

  readonly now = (): number => this.#now;

  readonly sleep = (ms: number): Promise<void> =>
    new Promise((resolve) => void this.schedule(() => resolve(), ms));

  /** How many timers are set. A run that has ended leaves none. */
  get pending(): number {
    return this.#timers.length;
  }

  schedule<State>(
    work: (this: SchedulerAction<State>, state: State) => void,
    delay = 0,
    state?: State,
  ): Subscription {
    let timer: Timer | undefined;
    const cancel = (): void => {
      const index = timer ? this.#timers.indexOf(timer) : -1;
      if (index >= 0) this.#timers.splice(index, 1);
    };
    const action: SchedulerAction<State> = Object.assign(new Subscription(cancel), {
      schedule: (nextState?: State, nextDelay = 0): Subscription => {
        cancel();
        if (action.closed) return action;
        const at = this.#now + Math.max(0, nextDelay);
        timer = {
          at,
          inFlight: nextState === CALL_IN_FLIGHT,
          fire: () => work.call(action, nextState as State),
        };
        this.#timers.splice(this.#timers.findLastIndex((it) => it.at <= at) + 1, 0, timer);
        return action;
      },
    });
    return action.schedule(state, delay);
  }

  /** Moves on by `ms`, and lets everything that is due by then happen. */
  async advance(ms = 0): Promise<void> {
    const end = this.#now + ms;
    while (await this.#step(end));
    this.#now = end;
  }

  /** Moves on until the promise settles or the condition holds. Throws if `limitMs` is not enough. */
  async until<Value = void>(
    goal: Promise<Value> | (() => boolean),
    limitMs = HOUR_MS,
  ): Promise<Value> {
    let settled = false;
    const note = (): void => void (settled = true);
    if (goal instanceof Promise) goal.then(note, note);
    const reached = goal instanceof Promise ? (): boolean => settled : goal;
    const end = this.#now + limitMs;
    while (await this.#step(end, reached));
    if (!reached()) throw new Error(`Still waiting after ${limitMs} ms on the virtual clock`);
    return (goal instanceof Promise ? goal : undefined) as Value;
  }

  async #step(end: number, reached?: () => boolean): Promise<boolean> {
    await this.#settle();
    const [timer] = this.#timers;
    if (!timer || timer.at > end || reached?.()) return false;
    this.#timers.shift();
    this.#now = timer.at;
    timer.fire();
    return true;
  }

  async #settle(): Promise<void> {
    for (let turn = 0; ; turn++) {
      await nextTurn();
      const waiting = this.#timers.filter((timer) => timer.inFlight).length - this.held();
      if (waiting === 0 || (waiting < 0 && turn > ABORT_TURNS)) return;
    }
  }
}

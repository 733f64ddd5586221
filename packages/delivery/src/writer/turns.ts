import type { Attempt } from "../budget/attempt.ts";
import type { Write } from "../budget/budget.ts";

/** The answer waits this long, at most, for a slow write of something less important. */
const SIDE_WRITE_WAIT_MS = 1000;

/** A write of a run. `begin` is called as soon as it is granted, which may be well before `call`. */
export interface RunWrite extends Write {
  begin(): void;
}

interface TurnHooks {
  now(): number;
  /** The call is made once this has resolved. */
  before(write: Write): Promise<void> | undefined;
  after(write: Write, result: Attempt<unknown>): void;
}

/**
 * One write at a time keeps a run's order. But a status that hangs must not hold up the answer, and
 * a finished answer does not wait for the edits of its other messages.
 */
export class Turns {
  readonly #hooks: TurnHooks;
  readonly #inFlight = new Map<Write, { readonly isContent: boolean; readonly at: number }>();

  constructor(hooks: TurnHooks) {
    this.#hooks = hooks;
  }

  get busy(): boolean {
    return this.#inFlight.size > 0;
  }

  /** The write as it may be offered now: later than asked, or not at all. */
  offer(write: RunWrite | undefined, isContent: boolean): Write[] {
    if (!write) return [];
    const mayPass = isContent && write.priority === "answer";
    const flying = [...this.#inFlight]
      .filter(([{ operation }, it]) => !(mayPass && it.isContent && operation === "edit"))
      .map(([, it]) => it);
    if (flying.some((it) => it.isContent)) return [];
    const turn: Write = {
      ...write,
      notBefore: Math.max(write.notBefore, ...flying.map((it) => it.at + SIDE_WRITE_WAIT_MS)),
      call: async (call) => {
        this.#inFlight.set(write, { isContent, at: this.#hooks.now() });
        write.begin();
        await this.#hooks.before(write);
        call.signal.throwIfAborted();
        return write.call(call);
      },
      settle: (result) => {
        this.#inFlight.delete(write);
        write.settle(result);
        this.#hooks.after(write, result);
      },
    };
    return [turn];
  }
}

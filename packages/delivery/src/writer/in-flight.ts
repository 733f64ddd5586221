import type { Attempt } from "../budget/attempt.ts";
import type { Write } from "../budget/budget.ts";
import type { Slot } from "./slot.ts";

/** The longest that a write waits for a slow status, clean-up or indicator call. */
const SIDE_WRITE_WAIT_MS = 1000;

/** A write that the writer would like to make. */
export interface PlannedWrite extends Write {
  /** The slot that it writes. The indicator has none. */
  readonly slot?: Slot;
}

interface Hooks {
  now(): number;
  /** The call is made once this has resolved. */
  before(write: Write): Promise<void> | undefined;
  after(write: Write, result: Attempt<unknown>): void;
}

/**
 * Keeps a writer to one call at a time, so its messages stay in order. There are two exceptions:
 * a status that hangs holds up nothing for long, and a finished answer does not wait for an edit.
 */
export class InFlight {
  readonly #hooks: Hooks;
  readonly #calls = new Map<PlannedWrite, { readonly isContent: boolean; readonly at: number }>();

  constructor(hooks: Hooks) {
    this.#hooks = hooks;
  }

  get isEmpty(): boolean {
    return this.#calls.size === 0;
  }

  /** The write as the budget may make it now: as planned, later, or not at all. */
  offer(write: PlannedWrite | undefined, isContent: boolean): Write[] {
    if (!write) return [];
    const passesEdits = isContent && write.priority === "answer";
    let { notBefore } = write;
    for (const [other, call] of this.#calls) {
      if (other.slot === write.slot) return [];
      if (!call.isContent) notBefore = Math.max(notBefore, call.at + SIDE_WRITE_WAIT_MS);
      else if (!passesEdits || other.operation !== "edit") return [];
    }
    const offered: Write = {
      ...write,
      notBefore,
      call: async (call) => {
        const at = this.#hooks.now();
        this.#calls.set(write, { isContent, at });
        write.slot?.apply({ type: "began", call: write.operation }, at);
        await this.#hooks.before(write);
        call.signal.throwIfAborted();
        return write.call(call);
      },
      settle: (result) => {
        this.#calls.delete(write);
        write.settle(result);
        this.#hooks.after(write, result);
      },
    };
    return [offered];
  }
}

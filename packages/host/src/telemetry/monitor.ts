import type { Outcome } from "@underway/core";
import type { CallListener } from "@underway/delivery";

/** What one connection of an account has on its hands. */
export interface Load {
  /** Whether it has begun to take messages. */
  readonly serving: boolean;
  readonly running: number;
  /** The accepted messages whose run has not begun. */
  readonly waiting: number;
  /** The runs that have ended, and whose chat is not final. */
  readonly owed: number;
}

/** Hears what happens to one account. No method throws. */
export interface Monitor {
  readonly onCall: CallListener;
  /**
   * Asks for the load whenever it is wanted, until the returned function is called. Nothing is
   * counted up and down, so nothing can be left over when a connection ends.
   */
  watch(load: () => Load): () => void;
  /**
   * A run begins, or is resumed from a checkpoint. The result is told of each of its writes, and of
   * its end. A run that `isSuspended` is only left for the next process.
   */
  onRun(isResumed?: boolean): {
    readonly onWrite: () => void;
    readonly onEnd: (outcome: Outcome, isSuspended?: boolean) => void;
  };
  /** A chat became final, this long after its run had ended. */
  onDelivered(lagMs: number): void;
  /** A chat will not be tried again, and is not known to hold its whole answer. */
  onUndelivered(): void;
}

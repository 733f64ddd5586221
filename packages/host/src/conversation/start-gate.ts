import { BehaviorSubject, filter } from "rxjs";
import { TurnQueue } from "../timing/turn-queue.ts";
import { untilAborted } from "../timing/wait.ts";

/** Holds back an account's runs while it recovers or shuts down, and starts a crowd a few at a time. */
export class StartGate {
  readonly #open = new BehaviorSubject(false);
  readonly #turns = new TurnQueue();

  open(): void {
    this.#open.next(true);
  }

  close(): void {
    this.#open.next(false);
  }

  /** Resolves once the gate is open, or `signal` has aborted. */
  async pass(signal: AbortSignal): Promise<void> {
    do {
      if (!this.#open.value) await untilAborted(this.#open.pipe(filter(Boolean)), signal);
      await this.#turns.pass();
    } while (!this.#open.value && !signal.aborted);
  }
}

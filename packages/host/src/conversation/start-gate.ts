import { BehaviorSubject, filter } from "rxjs";
import { untilAborted } from "../timing/wait.ts";

/** Holds back an account's runs while it recovers, and again while it shuts down. */
export class StartGate {
  readonly #open = new BehaviorSubject(false);

  open(): void {
    this.#open.next(true);
  }

  close(): void {
    this.#open.next(false);
  }

  /** Resolves once the gate is open, or `signal` has aborted. */
  async pass(signal: AbortSignal): Promise<void> {
    if (this.#open.value) return;
    await untilAborted(this.#open.pipe(filter(Boolean)), signal);
  }
}

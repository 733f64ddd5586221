import { type Attempt, isAccountWide } from "./attempt.ts";

/** Platforms ban an address that keeps calling with a bad token, so the pause grows quickly. */
const PAUSE_MS = { first: 1000, factor: 4, most: 60_000 };

/** Holds back all of an account's calls while the platform refuses the account itself. */
export class AccountPause {
  #until = 0;
  #nextMs = PAUSE_MS.first;

  /** When the next call may be made. */
  get until(): number {
    return this.#until;
  }

  /** Takes in a call's result. A call that was under way when the pause began tells nothing new. */
  note(result: Attempt<unknown>, calledAt: number, now: number): void {
    if (calledAt < this.#until) return;
    if (result.ok) this.#nextMs = PAUSE_MS.first;
    else if (isAccountWide(result.refusal)) {
      this.#until = now + this.#nextMs;
      this.#nextMs = Math.min(this.#nextMs * PAUSE_MS.factor, PAUSE_MS.most);
    }
  }
}

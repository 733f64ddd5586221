import type { RunState, Settings, User } from "@underway/core";
import type { Action, Line } from "@underway/core/view";
import type { Observable } from "rxjs";
import type { Address } from "./address.ts";

/** What came of a press or a typed decision: it was taken, is somebody else's, or came too late. */
export type Verdict = "accepted" | "not-yours" | "not-open";

/** A run, for a channel that draws it by itself. */
export interface PresentedRun {
  readonly id: string;
  readonly settings: Settings;
  /**
   * The state without secrets or reasoning tags, starting with the current one. It is debounced, but never past a
   * new entry; it repeats at each heartbeat, and completes after the state that has an `end`.
   */
  readonly state$: Observable<RunState>;
  /**
   * Does what the button with this action would. Details and Dismiss are the presenter's own. With
   * Deny, `feedback` is passed to the agent.
   */
  act(action: Action, user: User, feedback?: string): Verdict;
  /** Offers text as the answer to an open question, and says whether it was taken. */
  answer(text: string, user: User): boolean;
}

/** The output of a channel that is not a chat of editable messages, such as a terminal. */
export interface Presenter {
  /** Resolves once the ended run has been shown, and rejects if it could not be. */
  present(run: PresentedRun, address: Address): Promise<void>;
  /** Shows a notice that belongs to no run. Its text is literal. */
  say(lines: readonly Line[], address: Address): Promise<void>;
}

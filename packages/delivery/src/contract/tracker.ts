/**
 * Why a message gets no run: it was a command or steering (`handled`), it could not be taken
 * (`refused`), or it was stopped while it waited (`dropped`).
 */
export type Fate = "handled" | "refused" | "dropped";

/** Lets a channel whose callers are programs follow one message to its end. */
export interface Tracker {
  /** Withdraws the message, or stops its run. */
  readonly signal: AbortSignal;
  /** Called if the message will never have a run, after any notice that says why. */
  onNoRun(fate: Fate): void;
}

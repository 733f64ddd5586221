import type { User } from "@underway/core";
import type { Line } from "@underway/core/view";
import type { PresentedRun } from "@underway/delivery/channel";

/** Whoever has the keyboard. */
export const USER: User = { id: "terminal", name: "you" };

/** Hands a request or a chat command to the host. */
export type Submit = (text: string) => Promise<void>;

/** One way to use a terminal: interactively, or through a pipe. */
export interface Session {
  /** Resolves once the ended run has been shown. */
  present(run: PresentedRun): Promise<void>;
  say(lines: readonly Line[]): void;
  log(text: string): void;
  /** Takes requests, and resolves when there will be no more. */
  read(submit: Submit): Promise<void>;
  stopReading(): void;
  /** Leaves the terminal as it was found. */
  close(): void;
}

import type { Script } from "./script.ts";
import type { Trace } from "./trace.ts";

export type PlatformName = "telegram" | "discord" | "slack";

/** A message from a person. */
export interface Asked {
  readonly script: Script;
  readonly saidAt: number;
  /** When the platform was done handing it over, which a dropped socket puts off. */
  readonly offeredAt: number;
  /** Whether the store has a record of taking it. */
  readonly stored: boolean;
  /** Whether an approver has pressed Approve for it. */
  readonly approved: boolean;
}

/** A message from the bot. */
export interface Shown {
  /** With that of its cards. */
  readonly text: string;
  readonly buttons: readonly string[];
  readonly sentAt: number;
  readonly edits: number;
  /** It is a stream that was never stopped. */
  readonly streaming: boolean;
  /** The connection was reset after the platform had made it. */
  readonly reset: boolean;
  /** It came after the person, missing an answer, had pressed Show again. */
  readonly requested: boolean;
}

/** One chat or thread, after everything has come to rest. */
export interface Transcript {
  readonly platform: PlatformName;
  /** The platform's id for it, by which its calls can be found. */
  readonly chat: string;
  readonly asked: readonly Asked[];
  readonly shown: readonly Shown[];
  /** What people deleted, as it stood then. */
  readonly deleted: readonly Shown[];
  /** The platform's own status, which does not lapse within seconds, is still on. */
  readonly busy: boolean;
}

export interface Outage {
  readonly killedAt: number;
  /** When Discord was next listened to. */
  readonly discordBackAt: number;
  /** The chats in which, by the journal, a send had begun and its outcome was not yet recorded. */
  readonly sending: readonly string[];
}

export interface Period {
  readonly from: number;
  readonly to: number;
}

/** All that the judge knows. It is plain JSON. */
export interface Evidence {
  readonly transcripts: readonly Transcript[];
  readonly trace: Trace;
  readonly outages: readonly Outage[];
  /** When the store could not be written. */
  readonly fullDisks?: readonly Period[];
}
